//! Calls, and making closures and objects.

use super::Backend;
use super::captures::Capturer;
use super::frame::{Destination, Frame};
use super::layout::Access;
use crate::lang::bytecode::{Op, Register};
use crate::lang::scala::compiler::model::*;

impl<'a> Backend<'_, 'a> {
    pub(super) fn call(
        &mut self,
        target: Target<'a>,
        children: &[Tree<'a>],
        destination: Destination,
    ) {
        let selector = match target {
            Target::Direct(method) => return self.call_direct(method, children, destination),
            // An object has no subclass that could override its methods.
            Target::Virtual(member) if self.owning_object(member).is_some() => {
                return self.call_direct(member, children, destination);
            }
            Target::Apply => self.named_selector("apply", children.len() - 1),
            _ => self.selector(target),
        };
        let (first, count) = self.push_all(children);
        if self.program.selectors[selector as usize].starts_with("apply/") {
            self.deliver(destination, |to| Op::Apply { to, first, count, selector });
        } else {
            self.deliver(destination, |to| Op::Invoke { to, first, count, selector });
        }
    }

    fn call_direct(&mut self, method: SymbolId, children: &[Tree<'a>], destination: Destination) {
        let symbol = &self.compiler.symbols[method];
        let is_local = symbol.owner == Owner::Local;
        if symbol.is_stored() {
            return self.get(method, children, destination);
        }
        if symbol.modifiers.native.is_some() {
            let receivers =
                self.owning_object(method).map_or(0, |_| children.len() - symbol.arity());
            let (native, (first, count)) =
                (self.native(method), self.push_all(&children[receivers..]));
            return self.deliver(destination, |to| Op::CallNative { to, first, count, native });
        }
        let (first, count) = self.push_all(children);
        match self.frame.restart {
            // A call to itself in tail position is a loop.
            Some((running, target)) if running == method && destination == Destination::Return => {
                for to in 0..count {
                    self.emit(Op::Move { to, from: first + to });
                }
                self.emit(Op::Loop { target });
            }
            _ => {
                if is_local {
                    self.push_captures(Capturer::Def(method));
                }
                let function = self.function(method);
                self.deliver(destination, |to| Op::Call { to, first, function });
            }
        }
    }

    /// The body of an object's native that is called as a method: it takes no receiver.
    pub(super) fn forward_to_native(&mut self, method: SymbolId, count: u16) {
        let native = self.native(method);
        self.deliver(Destination::Return, |to| Op::CallNative { to, first: 1, count, native });
    }

    pub(super) fn lambda(
        &mut self,
        lambda: Tree<'a>,
        parameters: &[SymbolId],
        destination: Destination,
    ) {
        let (mut captured, function) = (self.free_variables(lambda), self.reserve_function());
        let mut frame = Frame::new("<function>", self.frame.is_library, self.frame.line);
        frame.from_fields = self.frame.from_fields.clone();
        let holder = captured.iter().find_map(|it| frame.from_fields.get(it)).copied();
        captured.extend(holder);
        self.generate(function, frame, |backend| {
            // Register 0 is the closure itself.
            backend.frame.function.parameters = backend.frame.temporary() + 1;
            parameters.iter().for_each(|&parameter| backend.add_parameter(parameter));
            for (index, &variable) in (0..).zip(&captured) {
                let to = backend.frame.temporary();
                backend.emit(Op::GetCapture { to, index });
                if !backend.frame.is_library {
                    let name = backend.compiler.symbols[variable].name.to_owned();
                    backend.frame.function.capture_names.push((index, name));
                }
                backend.frame.locals.insert(variable, to);
            }
            backend.box_captured(lambda.children[0]);
            backend.compile(lambda.children[0], Destination::Return);
        });
        let (first, count) = (self.frame.next, captured.len() as u16);
        for variable in captured {
            self.push_capture(variable);
        }
        self.deliver(destination, |to| Op::MakeClosure { to, first, count, function });
    }

    pub(super) fn allocate(&mut self, source: ClassId, destination: Destination) {
        self.instantiate(source);
        let class = self.class_id(source);
        if self.compiler.classes[source].is_static {
            return self.deliver(destination, |to| Op::New { to, class });
        }
        let object = self.frame.temporary();
        self.emit(Op::New { to: object, class });
        for variable in self.captured_by(Capturer::Class(source)) {
            let (first, selector) =
                (self.frame.temporary(), self.loose_field(variable, source) + 1);
            self.emit(Op::Move { to: first, from: object });
            self.push_capture(variable);
            self.emit(Op::Invoke { to: first, first, count: 2, selector });
            self.frame.next = first;
        }
        self.deliver_from(destination, object);
    }

    pub(super) fn get_field(
        &mut self,
        field: SymbolId,
        children: &[Tree<'a>],
        destination: Destination,
    ) {
        match self.access(field) {
            Access::Slot(slot) => {
                let [object] = self.operands(children);
                self.deliver(destination, |to| Op::GetField { to, object, slot });
            }
            Access::Accessors(selector) => {
                let (first, count) = self.push_all(children);
                self.deliver(destination, |to| Op::Invoke { to, first, count, selector });
            }
        }
    }

    pub(super) fn set_field(&mut self, field: SymbolId, children: &[Tree<'a>]) {
        let Symbol { definition, is_read, .. } = self.compiler.symbols[field];
        if matches!(definition, Definition::Field(_)) && !is_read {
            return;
        }
        match self.access(field) {
            Access::Slot(slot) => {
                let [object, value] = self.operands(children);
                self.emit(Op::SetField { object, slot, value });
            }
            Access::Accessors(getter) => {
                let (first, count) = self.push_all(children);
                self.emit(Op::Invoke { to: first, first, count, selector: getter + 1 });
            }
        }
    }

    /// Computes the trees into consecutive registers.
    pub(super) fn push_all(&mut self, trees: &[Tree<'a>]) -> (Register, u16) {
        let first = self.frame.next;
        for tree in trees {
            let register = self.frame.temporary();
            self.compile(tree, Destination::To(register));
        }
        (first, self.frame.next - first)
    }

    fn push_captures(&mut self, capturer: Capturer) {
        for variable in self.captured_by(capturer) {
            self.push_capture(variable);
        }
    }
}
