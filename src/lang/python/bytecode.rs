//! What Python adds to the bytecode: ops that find their meaning at run time, and signatures.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::compiler::Recipe;
use crate::lang::bytecode::{Address, ClassId, FunctionId, GlobalId, NativeId, Register};
use crate::trace::Diagnostic;

/// `name` is the index of a string constant. Where an op may call, `to` or `first` is the highest
/// live register, and the result lands there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum PythonOp {
    /// Gives an entry what every function of the script has: a closure over the namespace.
    EnterScript,
    /// Makes local variables unbound.
    Clear { first: Register, count: u16 },
    RequireBound { value: Register, name: u32 },
    /// Reads a top-level name of the script, from the namespace that the closure holds.
    GetName { to: Register, slot: u32 },
    SetName { slot: u32, value: Register },
    /// On the driver, tells an instance that has the method `ASSIGNED` the name of its variable.
    Assigned { value: Register, name: u32 },

    Binary { operator: Operator, in_place: bool, to: Register, left: Register, right: Register },
    BinaryInt { operator: Operator, to: Register, left: Register, right: i32 },
    Unary { operator: UnaryOperator, to: Register, from: Register },
    Relate { relation: Relation, to: Register, left: Register, right: Register },
    Branch { when: bool, condition: Register, target: Address },

    GetAttribute { to: Register, object: Register, name: u32 },
    /// Like the other stores, it deletes when the value is `Unit`.
    SetAttribute { object: Register, name: u32, value: Register },
    GetItem { to: Register, container: Register, key: Register },
    GetItemAt { to: Register, container: Register, index: i32 },
    SetItem { container: Register, key: Register, value: Register },
    /// Adds to the list or set that a literal or comprehension builds.
    Add { container: Register, value: Register },
    Unpack { first: Register, count: u16, from: Register },

    Call { first: Register, count: u16 },
    /// `first` is free for the function, and the receiver follows it.
    CallMethod { first: Register, count: u16, name: u32 },
    /// After the arguments comes a tuple with the keywords of the last ones.
    CallWithKeywords { first: Register, count: u16 },
    /// The function is followed by a list and a dict.
    CallSpread { first: Register },

    Iterate { to: Register, from: Register },
    /// Gives `Unit` at the end. A `Take` into `variable` follows, which it may do itself and skip.
    Advance { to: Register, iterator: Register, variable: Register },
    /// Moves the value, or jumps if it is `Unit`.
    Take { to: Register, from: Register, otherwise: Address },
    /// Returns a generator that holds this frame.
    StartGenerator,
    /// A `Resumed` into `sent` follows.
    Yield { value: Register, sent: Register },
    /// Follows each pause: takes what was sent in, or raises what was thrown in.
    Resumed { to: Register },
    /// A generator's `return`.
    Finish { value: Register },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    MatrixMultiply,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@"][self as usize]
    }

    /// The middle of its special methods' names.
    pub fn word(self) -> &'static str {
        const WORDS: &str = "add sub mul truediv floordiv mod pow lshift rshift and or xor matmul";
        WORDS.split(' ').nth(self as usize).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnaryOperator {
    Minus,
    Plus,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    /// `is`, where equal numbers and strings may count as the same object.
    Is,
    IsNot,
    /// `is`, where the script could tell the difference.
    Identical,
    NotIdentical,
    In,
    NotIn,
}

/// A function's registers start with its closure, then `names`, then `*args` and `**kwargs`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Signature {
    /// Such as `Point.distance`.
    pub qualified_name: String,
    /// Which of `Linkage::modules` defines it. None in the library.
    pub module: Option<u32>,
    /// The positional parameters, then those that take only a keyword.
    pub names: Vec<String>,
    pub positional_only: u16,
    pub positional: u16,
    /// For each of `names`, the capture that holds its default.
    pub defaults: Vec<Option<u16>>,
    pub has_args: bool,
    pub has_kwargs: bool,
    /// Whether capture 1 is a cell for a dict of attributes. Capture 0 is the namespace.
    pub has_attributes: bool,
    pub documentation: Option<String>,
    /// Called directly, without a frame.
    pub native: Option<NativeId>,
    /// Whether the native's code first runs its generator arguments into lists, which lets the
    /// driver wait for an action inside one.
    pub drains: bool,
    /// A native method of a built-in type. The VM does such a special method's work by itself.
    pub is_inherent: bool,
}

/// What a Python program needs at run time beside its code.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Linkage {
    /// The slots of the namespaces. Each module uses its own, and all use `OTHER_NAMES`.
    pub names: Vec<ScriptName>,
    /// Module, name and global of each library name that the program can reach.
    pub exports: Vec<(String, String, GlobalId)>,
    /// For each of `Program::classes`.
    pub layouts: Vec<Layout>,
    /// Whether the script asks `Relation::Identical`, so that strings need an identity.
    pub compares_identity: bool,
    pub refusals: Vec<Refusal>,
    /// The script, then each module of the learner's that has been found so far.
    pub modules: Vec<OwnModule>,
    /// The modules outside the library that an `import` may ask for.
    pub imported: Vec<String>,
    /// Each member of a library class that only a module reaches: the class, and the function that
    /// adds the member to its dict. A running VM may have made that class without it.
    pub late_members: Vec<(GlobalId, FunctionId)>,
    /// Only the driver compiles.
    #[serde(skip)]
    pub recipe: Recipe,
}

/// A file of the learner's, as it was compiled.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OwnModule {
    pub name: String,
    /// Its top level. The script has `Program::entries` instead.
    pub code: FunctionId,
    pub slots: BTreeMap<String, u32>,
    /// What its `import *` from the library binds, and only a later module mentions.
    pub starred: BTreeMap<String, GlobalId>,
    /// For tracebacks.
    pub file: String,
    pub first_line: u32,
    pub lines: Vec<String>,
    /// For each line of code in a notebook: where a traceback says that it is, and its text.
    pub places: BTreeMap<u32, (String, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScriptName {
    pub name: String,
    /// The built-in or shell name that it means while the script has not bound it.
    pub fallback: Option<GlobalId>,
}

/// What to say if `name` turns out to be missing, since real Python or PySpark has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    pub subject: Subject,
    pub name: String,
    pub error: Diagnostic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// A variable that an import would have bound.
    Imported,
    /// A variable that would be a built-in, or that a module we know nothing of might have bound.
    Unbound,
    /// An attribute of this module.
    Module(String),
    /// An attribute of this class, named as in `collections.Counter` by its outermost package.
    Class(String),
}

/// The Python side of a class of objects that Rust makes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layout {
    pub class: Option<GlobalId>,
    pub slots: Vec<String>,
    pub aliases: Vec<String>,
}

/// Python has no such special method. It is how the picture comes to show `links` and `ranks`.
pub const ASSIGNED: &str = "__assigned__";

/// Where the driver keeps the script's namespace.
pub const NAMESPACE_GLOBAL: GlobalId = 0;

/// The slot of a namespace for a dict of the attributes that the module's own code never mentions.
pub const OTHER_NAMES: usize = 0;

/// The first of `Program::classes`: the kinds of object that the VM itself knows.
pub mod kind {
    use super::ClassId;

    /// Class, dict of attributes or `None`, and for a subclass of a built-in type its plain value.
    pub const INSTANCE: ClassId = 0;
    pub const TYPE: ClassId = 1;
    pub const NAMESPACE: ClassId = 2;
    /// Its name. One of the learner's also has its place in `Linkage::modules`, and its namespace.
    pub const MODULE: ClassId = 3;
    pub const METHOD: ClassId = 4;
    pub const PROPERTY: ClassId = 5;
    pub const STATIC_METHOD: ClassId = 6;
    pub const CLASS_METHOD: ClassId = 7;
    pub const SUPER: ClassId = 8;
    pub const GENERATOR: ClassId = 9;
    pub const CURSOR: ClassId = 10;
    pub const RANGE: ClassId = 11;
    pub const SLICE: ClassId = 12;

    pub const NAMES: &str = "instance type namespace module method property staticmethod \
                             classmethod super generator cursor range slice";
}
