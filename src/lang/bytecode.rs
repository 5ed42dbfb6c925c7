//! Bytecode: what a front end makes and the VM runs, on the driver and on executors alike.
//!
//! The machine has registers. A call puts its arguments in consecutive registers above all live
//! ones; the callee's frame starts there, so they are its registers 0, 1, 2… and are gone when it
//! returns. Register 0 of a method is its receiver, and of a closure the closure itself.
//!
//! Names are resolved to numbers here, so nothing is looked up by name while records flow.

use serde::{Deserialize, Serialize};

use super::python::bytecode::{Linkage, PythonOp, Signature};
use crate::trace::{Diagnostic, SourceFiles};

pub type Register = u16;
pub type FunctionId = u32;
pub type ClassId = u32;
pub type GlobalId = u32;
/// An index into `Program::natives`.
pub type NativeId = u32;
/// An index into `Program::selectors`.
pub type Selector = u32;
/// An index into `Function::code`.
pub type Address = u32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    /// Method names with their arity, such as `map/1`. Anything after the number tells overloads
    /// apart. The list starts with `selector::FIXED`.
    pub selectors: Vec<String>,
    pub constants: Vec<Constant>,
    pub globals: Vec<Global>,
    /// The names of a Scala script's top-level variables. Only the driver has them.
    #[serde(skip)]
    pub variable_names: Vec<(GlobalId, String)>,
    /// The keys of the Rust functions that the code calls.
    pub natives: Vec<String>,
    /// What `Op::Fail` raises.
    pub failures: Vec<Diagnostic>,
    /// The script, then each console line. The host runs one after another, also after a failure.
    pub entries: Vec<FunctionId>,
    /// Whether the source is no script, but a Scala object whose `main` the first entry calls.
    pub has_main: bool,
    /// Whether it is Scala that only defines classes, with no `main` and no console line.
    pub runs_nothing: bool,
    /// The main file's path, then what the program was given after it.
    pub command_line: Vec<String>,
    /// The files of the learner's that were compiled besides the main one.
    pub sources: SourceFiles,
    pub python: Option<Linkage>,
}

impl Program {
    pub fn failing(diagnostic: Diagnostic) -> Program {
        let entry = Function { code: vec![Op::Fail { failure: 0 }], ..Function::default() };
        Program {
            functions: vec![entry],
            failures: vec![diagnostic],
            entries: vec![0],
            ..Program::default()
        }
    }
}

/// The methods that Rust code calls. A front end keeps them in every class that has them.
pub mod selector {
    use super::Selector;

    pub const TO_STRING: Selector = 0;
    pub const HASH_CODE: Selector = 1;
    pub const EQUALS: Selector = 2;
    pub const COMPARE: Selector = 3;
    pub const HAS_NEXT: Selector = 4;
    pub const NEXT: Selector = 5;
    /// A collection's elements: its own array if it has one, else an iterator.
    pub const ELEMENTS: Selector = 6;
    /// Like `toString`, but a collection may stop after the given number of elements.
    pub const PREVIEW: Selector = 7;
    pub const APPLY_1: Selector = 8;
    pub const APPLY_2: Selector = 9;

    /// Called on an object before it is shipped with a closure. It may throw.
    pub const BEFORE_SHIPPING: Selector = 10;

    pub const FIXED: [&str; 11] = [
        "toString/0",
        "hashCode/0",
        "equals/1",
        "compare/1",
        "hasNext/0",
        "next/0",
        "$elements/0",
        "$preview/1",
        "apply/1",
        "apply/2",
        "$beforeShipping/0",
    ];
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Function {
    /// As written, such as `reduceByKey` or `++`. Spark's call sites show it.
    pub name: String,
    /// The receiver or the closure counts as one.
    pub parameters: u16,
    pub registers: u16,
    pub code: Vec<Op>,
    /// The learner's source line of each op. Empty for library code.
    pub lines: Vec<u32>,
    /// Innermost first.
    pub handlers: Vec<Handler>,
    /// For a Python function.
    pub signature: Option<Box<Signature>>,
    /// The variable that each of a closure's captures stands for. Only the driver has these.
    #[serde(skip)]
    pub capture_names: Vec<(u16, String)>,
}

impl Function {
    pub fn is_library(&self) -> bool {
        self.lines.is_empty()
    }
}

/// An exception thrown by an op in `start..end` lands in `register`, and `target` runs next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Handler {
    pub start: Address,
    pub end: Address,
    pub target: Address,
    pub register: Register,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Class {
    /// The full name, such as `scala.Some`.
    pub name: String,
    /// The class itself, then every class and trait above it, in the order of method lookup.
    pub linearization: Vec<ClassId>,
    /// Its own methods. Inherited ones are found through `linearization`.
    pub methods: Vec<(Selector, Method)>,
    /// Inherited fields included. All start as null.
    pub fields: u16,
    pub transient: Vec<Transient>,
    /// For a case class or case object: the fields that it prints, hashes and compares.
    pub case_fields: Option<Vec<u16>>,
    pub serializable: bool,
    pub is_library: bool,
    /// For the class of a singleton object: where its instance is kept.
    pub module: Option<GlobalId>,
}

/// A field that serialization leaves out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Transient {
    pub slot: u16,
    /// It arrives as 0 or false, and not as null.
    pub is_primitive: bool,
}

impl Class {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default().trim_end_matches('$')
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Method {
    Function(FunctionId),
    Native(NativeId),
    Getter(u16),
    Setter(u16),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Global {
    /// A script's top-level `val` or `var`. A closure that can reach it takes a copy along.
    Variable,
    /// A singleton object, made on first use by a function without parameters, which stores the
    /// instance with `SetGlobal` before it runs the constructor, and returns it.
    Module { initializer: FunctionId },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    Char(u16),
    Long(i64),
    Float(f32),
    Double(f64),
    Str(String),
    /// Two's complement, least significant byte first.
    BigInt(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Primitive {
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

/// Operands are promoted as on the JVM. On anything else, the method of that name is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

impl Arithmetic {
    #[inline(always)]
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::ShiftRightUnsigned)
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// Scala's `==`.
    Equal,
    NotEqual,
    /// Scala's `eq`.
    Same,
    NotSame,
}

/// `to` is always the register written. `first` and `count` name consecutive registers, which the
/// op consumes; a call's receiver or closure is among them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Op {
    LoadUnit { to: Register },
    LoadNull { to: Register },
    LoadBool { to: Register, value: bool },
    LoadInt { to: Register, value: i32 },
    LoadConstant { to: Register, constant: u32 },
    Move { to: Register, from: Register },

    Arithmetic { operator: Arithmetic, to: Register, left: Register, right: Register },
    ArithmeticInt { operator: Arithmetic, to: Register, left: Register, right: i32 },
    ArithmeticLong { operator: Arithmetic, to: Register, left: Register, right: i64 },
    Compare { operator: Comparison, to: Register, left: Register, right: Register },
    Negate { to: Register, from: Register },
    Not { to: Register, from: Register },
    /// Leaves a value that is no number as it is.
    Convert { to: Register, from: Register, primitive: Primitive },
    /// Joins the values' `toString`.
    Concat { to: Register, first: Register, count: u16 },

    Jump { target: Address },
    /// A jump backwards. The VM may pause here, so an endless loop cannot hold up its host.
    Loop { target: Address },
    JumpIf { condition: Register, target: Address },
    JumpUnless { condition: Register, target: Address },
    JumpUnlessCompare { operator: Comparison, left: Register, right: Register, target: Address },

    MakeTuple { to: Register, first: Register, count: u16 },
    /// Calls `_1`, `_2`… on what is no tuple.
    TupleItem { to: Register, tuple: Register, index: u16 },
    MakeArray { to: Register, first: Register, count: u16 },
    ArrayGet { to: Register, array: Register, index: Register },
    ArraySet { array: Register, index: Register, value: Register },
    ArrayLength { to: Register, array: Register },
    MakeClosure { to: Register, first: Register, count: u16, function: FunctionId },
    /// Reads from the closure in register 0.
    GetCapture { to: Register, index: u16 },
    MakeCell { to: Register, from: Register },
    GetCell { to: Register, cell: Register },
    SetCell { cell: Register, value: Register },
    GetGlobal { to: Register, global: GlobalId },
    SetGlobal { global: GlobalId, value: Register },
    /// On first use the initializer runs, in a frame above all registers of this one.
    GetModule { to: Register, global: GlobalId },
    /// Allocates. The constructor is an ordinary call.
    New { to: Register, class: ClassId },
    GetField { to: Register, object: Register, slot: u16 },
    SetField { object: Register, slot: u16, value: Register },
    /// False for null.
    IsInstance { to: Register, value: Register, class: ClassId },

    Call { to: Register, first: Register, function: FunctionId },
    CallNative { to: Register, first: Register, count: u16, native: NativeId },
    /// Finds the method by the class of the value in `first`.
    Invoke { to: Register, first: Register, count: u16, selector: Selector },
    /// Calls the closure in `first`. On anything else it is `Invoke`, with `apply`'s selector.
    Apply { to: Register, first: Register, count: u16, selector: Selector },
    Return { value: Register },
    Throw { value: Register },
    /// Ends the program with a compile error, once the statements before it have run.
    Fail { failure: u32 },

    Python(PythonOp),
}
