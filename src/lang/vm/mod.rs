//! The virtual machine. The driver program and every task run on it.
//!
//! It keeps its own stack of frames, so a program can stop in the middle of any call, as the
//! driver does at an action, and go on when the answer arrives. Rust code can also call back into
//! it, as a task does for each record; such a call runs to its end.

mod arguments;
mod arithmetic;
mod call_site;
mod calls;
mod classes;
mod exceptions;
mod formula;
mod interpreter;
mod memory;
mod natives;
mod registers;
mod remark;
mod threads;
#[cfg(test)]
mod unsafe_code_tests;

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use arithmetic::convert;
pub use call_site::Tag;
pub use exceptions::{Interrupt, Outcome, ThrowableField};
pub(super) use interpreter::Flow;
pub use natives::{Native, Natives};
pub(super) use registers::{Running, frame_macros};
pub use remark::Remark;

use super::bytecode::{Address, Constant, FunctionId, Global, GlobalId, Program, Register};
use super::python::PythonState;
use super::value::Value;
use call_site::Attribution;
use calls::Shape;
use classes::ClassTable;
use registers::{Registers, Window};
use threads::{ParkedStack, Switch};

pub struct Vm {
    pub(super) program: Rc<Program>,
    pub(super) constants: Vec<Value>,
    pub(super) natives: Vec<Native>,
    /// For each function.
    shapes: Vec<Shape>,
    /// Every native that there is, and what the packages provide.
    library: Natives,
    classes: ClassTable,
    globals: Vec<Value>,
    pub(super) registers: Registers,
    pub(super) frames: Vec<Frame>,
    /// How many calls from Rust into the VM are under way.
    pub(super) nesting: u32,
    /// Loop iterations left before the next pause, or the alarm.
    fuel: u32,
    alarm: Option<fn(&mut Vm)>,
    /// Iterations of loops written in Rust since the alarm was set, or they last rang it.
    native_iterations: u32,
    /// The register that waits for the answer of a suspended native.
    pub(super) awaiting: Option<usize>,
    identities: u32,
    attributions: Vec<Attribution>,
    /// The threads that wait, by their numbers.
    parked: BTreeMap<i32, ParkedStack>,
    switch: Option<Switch>,
    /// Reused for building strings.
    scratch: String,
    /// What the program has printed and its host has not yet taken.
    pub stdout: String,
    /// The host's own state, for its natives: the SparkContext or the running task.
    host: Box<dyn Any>,
    is_python: bool,
    pub(super) max_frames: usize,
    pub(super) python: PythonState,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) function: FunctionId,
    pub(super) next: Address,
    /// Where its registers are, among those of the VM that holds this frame.
    window: Window,
    /// The first register above it.
    top: usize,
    /// The caller's register for the result.
    result: Register,
    tag: Tag,
}

impl Frame {
    /// The index of its register 0.
    pub(super) fn base(&self) -> usize {
        self.window.base()
    }
}

/// Why `run` returned.
pub enum Status {
    Finished,
    /// A native asked to wait. `resume` gives its answer.
    Suspended,
    /// It ran for a while. Call `run` again.
    Paused,
    Failed(Interrupt),
}

impl Vm {
    #[inline(never)]
    pub fn new(program: Rc<Program>, natives: &Natives, host: Box<dyn Any>) -> Vm {
        let mut vm = Vm {
            is_python: program.python.is_some(),
            max_frames: calls::MAX_FRAMES,
            python: PythonState::default(),
            constants: Vec::new(),
            natives: Vec::new(),
            shapes: Vec::new(),
            library: natives.clone(),
            classes: ClassTable::default(),
            globals: Vec::new(),
            program: Rc::clone(&program),
            registers: Registers::new(),
            frames: Vec::new(),
            nesting: 0,
            fuel: 0,
            alarm: None,
            native_iterations: 0,
            awaiting: None,
            identities: 0,
            attributions: Vec::new(),
            parked: BTreeMap::new(),
            switch: None,
            scratch: String::new(),
            stdout: String::new(),
            host,
        };
        vm.load(program);
        if vm.is_python {
            vm.prepare_for_python();
        }
        vm
    }

    /// Fills the VM's tables for a program. What they hold already must be the start of it.
    pub(super) fn load(&mut self, program: Rc<Program>) {
        let unset = |global: &Global| match global {
            Global::Variable => Value::Null,
            Global::Module { .. } => Value::Unit,
        };
        let known = self.constants.len();
        self.constants.extend(program.constants[known..].iter().map(constant_value));
        self.globals.extend(program.globals[self.globals.len()..].iter().map(unset));
        self.natives = program.natives.iter().map(|key| self.library.resolve(key)).collect();
        self.shapes = program.functions.iter().map(|it| Shape::of(it, &program)).collect();
        self.classes = ClassTable::new(&program);
        self.program = program;
        if self.is_python {
            self.link_python(known);
        }
    }

    /// Gets ready to `run` the program's entry `function`, abandoning whatever ran before.
    pub fn start(&mut self, function: FunctionId) {
        let registers = self.program.functions[function as usize].registers;
        self.registers.fill_with(|| Value::Unit);
        let window = self.registers.window(0);
        self.attributions.clear();
        let (top, tag) = (registers.into(), Tag::default());
        self.frames = vec![Frame { function, next: 0, window, top, result: 0, tag }];
    }

    pub fn run(&mut self) -> Status {
        const ITERATIONS_PER_RUN: u32 = 200_000;
        self.fuel = ITERATIONS_PER_RUN;
        match self.execute(0) {
            Ok(_) => Status::Finished,
            Err(Interrupt::Suspend) => match self.switch.take() {
                Some(switch) => {
                    self.switch_stacks(switch);
                    Status::Paused
                }
                None => Status::Suspended,
            },
            Err(Interrupt::Pause) => Status::Paused,
            Err(interrupt) => Status::Failed(interrupt),
        }
    }

    /// Has `alarm` called after so many loop iterations, and at each further one until it is set anew
    /// or the program pauses. Then `line` is that of the loop. A function that Rust has called cannot
    /// pause, so this is all that is heard of it.
    pub fn set_alarm(&mut self, iterations: u32, alarm: fn(&mut Vm)) {
        self.fuel = iterations;
        self.native_iterations = 0;
        self.alarm = Some(alarm);
    }

    /// A loop written in Rust that may be endless calls this, so that it too rings the alarm.
    #[inline(always)]
    pub fn count_iterations(&mut self, count: u32) {
        const UNTIL_ALARM: u32 = 1 << 20;
        self.native_iterations += count;
        if self.native_iterations >= UNTIL_ALARM {
            self.native_iterations = 0;
            self.ring_alarm();
        }
    }

    /// The alarm is ringing at every iteration, because a pause is due and cannot be made.
    pub fn is_overdue(&self) -> bool {
        self.fuel == 0 && self.nesting > 0
    }

    #[cold]
    #[inline(never)]
    fn ring_alarm(&mut self) {
        if let Some(alarm) = self.alarm {
            alarm(self);
        }
    }

    /// Gives the suspended native its result. The next `run` goes on from there.
    pub fn resume(&mut self, answer: Value) {
        if let Some(register) = self.awaiting.take() {
            let is_none = self.is_python && matches!(answer, Value::Unit);
            self.registers[register] = if is_none { Value::Null } else { answer };
        }
    }

    /// How many calls are under way.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Abandons the calls above `depth` without running their handlers.
    pub fn unwind_to(&mut self, depth: usize) {
        self.attributions.retain(|attribution| attribution.depth < depth);
        while self.frames.len() > depth {
            self.pop_frame();
        }
    }

    pub fn program(&self) -> &Rc<Program> {
        &self.program
    }

    /// Otherwise the program is Scala.
    #[inline]
    pub fn is_python(&self) -> bool {
        self.is_python
    }

    /// The host's state, if it is a `T`.
    pub fn host<T: Any>(&mut self) -> Option<&mut T> {
        self.host.downcast_mut()
    }

    /// Everything of type `T` that the packages gave to `Natives::provide`.
    pub fn provided<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.library.services.iter().filter_map(|service| service.downcast_ref())
    }

    /// A module that has not been made yet is `Unit`.
    #[inline]
    pub fn global(&self, global: GlobalId) -> &Value {
        &self.globals[global as usize]
    }

    pub fn set_global(&mut self, global: GlobalId, value: Value) {
        self.globals[global as usize] = value;
    }

    /// Everything that the program can still reach starts from these.
    pub fn roots(&self) -> impl Iterator<Item = &Value> {
        let parked = self.parked.values().flat_map(|stack| &stack.registers);
        self.globals.iter().chain(&self.registers[..self.top()]).chain(parked)
    }

    /// A fresh identity hash code. They look as arbitrary as the JVM's, but every run has the same.
    pub(super) fn next_identity(&mut self) -> i32 {
        self.identities += 1;
        (self.identities.wrapping_mul(0x9e37_79b1) >> 1).max(1) as i32
    }

    /// The first register that no frame uses.
    #[inline(always)]
    pub(super) fn top(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.top)
    }
}

fn constant_value(constant: &Constant) -> Value {
    match constant {
        Constant::Char(unit) => Value::Char(*unit),
        Constant::Long(n) => Value::Long(*n),
        Constant::Float(x) => Value::Float(*x),
        Constant::Double(x) => Value::Double(*x),
        Constant::Str(text) => Value::str(text),
        Constant::BigInt(bytes) => {
            Value::BigInt(Rc::new(num_bigint::BigInt::from_signed_bytes_le(bytes)))
        }
    }
}
