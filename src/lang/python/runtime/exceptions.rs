//! Raising exceptions, and the traceback of one that nobody caught.

use std::fmt::Write;

use super::of_kind;
use crate::lang::jvm::Thrown;
use crate::lang::python::bytecode::kind;
use crate::lang::value::{Str, Value};
use crate::lang::vm::{Interrupt, Outcome, Remark, Vm};
use crate::trace::{Diagnostic, Hint, suggest};

/// A tuple of (line, function name), outermost first, for the learner's frames.
const TRACEBACK: &str = "__traceback__";
/// The attribute that holds a `Remark`.
const REMARK: &str = "_remark";
const MAX_FRAMES_SHOWN: usize = 12;

impl Vm {
    /// An exception of a built-in class.
    #[cold]
    pub fn raise(&mut self, class: &str, message: impl Into<String>) -> Interrupt {
        self.raise_with(class, message.into().into())
    }

    #[cold]
    pub fn raise_with(&mut self, class: &str, argument: Value) -> Interrupt {
        // No code runs here, since the stack may be full.
        let exception = self.builtin(class).and_then(|class| {
            let exception = self.new_instance(&class, Value::Unit);
            self.set_own(&exception, "args", Value::tuple([argument]))?;
            Ok(exception)
        });
        exception.map_or_else(|interrupt| interrupt, |exception| self.raise_instance(exception))
    }

    /// `{}` in the message stands for the name of the value's type.
    #[cold]
    pub fn type_error(&mut self, value: &Value, message: &str) -> Interrupt {
        let message = message.replace("{}", &self.type_name(value));
        self.raise("TypeError", message)
    }

    /// The `raise` statement.
    pub fn raise_value(&mut self, value: &Value) -> Interrupt {
        let exception = match of_kind(value, kind::TYPE) {
            Some(_) => self.call_with(value, &[]),
            None => Ok(value.clone()),
        };
        match exception.and_then(|it| Ok((self.is_raised(&it, "BaseException")?, it))) {
            Ok((true, exception)) => self.raise_instance(exception),
            Ok(_) => self.raise("TypeError", "exceptions must derive from BaseException"),
            Err(interrupt) => interrupt,
        }
    }

    fn raise_instance(&mut self, exception: Value) -> Interrupt {
        if self.own_attribute(&exception, &Str::new(TRACEBACK)).is_none() {
            let innermost = self.frames.iter().rev().filter_map(|frame| {
                let function = &self.program.functions[frame.function as usize];
                let line = function.lines.get(frame.next.saturating_sub(1) as usize)?;
                Some(Value::pair(Value::Long((*line).into()), Value::str(&function.name)))
            });
            let frames: Vec<Value> = innermost.take(MAX_FRAMES_SHOWN).collect();
            if let handled @ Value::Object(_) = self.python.handled.clone() {
                let _ = self.set_own(&exception, "__context__", handled);
            }
            let _ = self.set_own(&exception, TRACEBACK, Value::tuple(frames.into_iter().rev()));
        }
        Interrupt::Throw(exception)
    }

    fn set_own(&mut self, exception: &Value, name: &str, value: Value) -> Outcome<()> {
        let dict = self.attribute_dict(exception).unwrap_or(Value::Null);
        self.dict_set(&dict, Value::str(name), value)
    }

    /// What the engine throws reaches a PySpark program through Py4J.
    pub(in crate::lang) fn raise_java(&mut self, class: &str, message: String) -> Interrupt {
        if class == "java.lang.StackOverflowError" {
            return self.raise("RecursionError", "maximum recursion depth exceeded");
        }
        let raised = self.export("_runtime", "JavaError").and_then(|error| {
            self.call(&error.unwrap_or(Value::Null), [Value::str(class), message.into()])
        });
        raised.map_or_else(|interrupt| interrupt, |exception| self.raise_instance(exception))
    }

    /// Ends an exception of a built-in class, and passes any other on.
    pub fn swallow(&mut self, interrupt: Interrupt, class: &str) -> Outcome<()> {
        match &interrupt {
            Interrupt::Throw(exception) if self.is_raised(exception, class)? => Ok(()),
            _ => Err(interrupt),
        }
    }

    fn is_raised(&mut self, exception: &Value, class: &str) -> Outcome<bool> {
        let class = self.builtin(class)?;
        self.is_instance_of(exception, &class)
    }

    #[cold]
    pub(super) fn unbound_local(&mut self, name: &str) -> Interrupt {
        if let Some(refusal) = self.refuse_name(name) {
            return refusal;
        }
        let message = format!(
            "cannot access local variable '{name}' where it is not associated with a value"
        );
        self.raise("UnboundLocalError", message)
    }

    #[cold]
    pub(super) fn name_error(&mut self, name: &str) -> Interrupt {
        if let Some(refusal) = self.refuse_name(name) {
            return refusal;
        }
        let names = self.program.python.iter().flat_map(|linkage| &linkage.names);
        let hint = python_3_name(name).or_else(|| suggest(name, names.map(|it| it.name.as_str())));
        let error = self.raise("NameError", format!("name '{name}' is not defined"));
        self.remarked(error, Remark { kind: None, hint })
    }

    pub(in crate::lang) fn set_remark_attribute(&mut self, exception: &Value, remark: &Remark) {
        let _ = self.set_own(exception, REMARK, remark.to_value());
    }

    pub(in crate::lang) fn remark_on_raised(&self, exception: &Value) -> Remark {
        let chain = self.chain(exception, &["_remote", "_java_cause", "__cause__", "__context__"]);
        Remark::of_fields(chain.iter().filter_map(|it| self.own_attribute(it, &Str::new(REMARK))))
    }

    pub(in crate::lang) fn describe_raised(&mut self, exception: &Value) -> Thrown {
        let class = self.type_of(exception).map(|class| self.full_name(&class)).unwrap_or_default();
        let message = self.python_str(exception).map(|it| it.to_string()).unwrap_or_default();
        // A task's own line tells more than that of the action.
        let chain = self.chain(exception, &["_remote"]);
        let line = chain.iter().rev().find_map(|it| Some(self.traceback(it).last()?.0));
        Thrown { class: class.trim_start_matches("__main__.").to_owned(), message, line }
    }

    pub(in crate::lang) fn diagnose_raised(&mut self, exception: &Value) -> Diagnostic {
        let thrown = self.describe_raised(exception);
        let link = |name| self.own_attribute(exception, &Str::new(name));
        let earlier = match (link("__cause__"), link("__context__")) {
            (Some(cause), _) => {
                Some((cause, "The above exception was the direct cause of the following exception"))
            }
            (None, context) => context
                .zip(Some("During handling of the above exception, another exception occurred")),
        };
        let mut text = String::new();
        if let Some((earlier, link)) = earlier.filter(|(earlier, _)| !earlier.is_null()) {
            text = format!("{}\n\n{link}:\n\n", self.format_exception(&earlier));
        }
        text.push_str(&self.format_exception(exception));
        let chain = self.chain(exception, &["_remote", "__cause__"]);
        let causes = chain[1..].iter().map(|it| self.describe_raised(it).class).collect();
        thrown.uncaught(text, causes, self.remark_on_raised(exception))
    }

    /// As `traceback.format_exception` words it.
    pub(in crate::lang::python) fn format_exception(&mut self, exception: &Value) -> String {
        let thrown = self.describe_raised(exception);
        let mut text = "Traceback (most recent call last):\n".to_owned();
        let Some(linkage) = &self.program.python else { return text };
        for (line, function) in self.traceback(exception) {
            for own in &linkage.modules {
                let index = line.wrapping_sub(own.first_line) as usize;
                let in_file = |it: &String| {
                    (format!("File \"{}\", line {}", own.file, index + 1), it.clone())
                };
                let in_cell = own.places.get(&line).cloned();
                if let Some((place, source)) = in_cell.or_else(|| own.lines.get(index).map(in_file))
                {
                    let _ = writeln!(text, "  {place}, in {function}\n    {}", source.trim());
                }
            }
        }
        text + &thrown.to_string()
    }

    fn traceback(&self, exception: &Value) -> Vec<(u32, String)> {
        let Some(Value::Tuple(frames)) = self.own_attribute(exception, &Str::new(TRACEBACK)) else {
            return Vec::new();
        };
        let frame = |frame: &Value| match frame.as_pair()? {
            (line, Value::Str(function)) => Some((line.as_long()? as u32, function.to_string())),
            _ => None,
        };
        frames.iter().filter_map(frame).collect()
    }

    /// The exception, then the one that the first of these attributes leads to, and so on.
    fn chain(&self, exception: &Value, links: &[&str]) -> Vec<Value> {
        let next = |it: &Value| {
            let mut linked =
                links.iter().filter_map(|link| self.own_attribute(it, &Str::new(link)));
            linked.find(|linked| !linked.is_null())
        };
        std::iter::successors(Some(exception.clone()), next).take(8).collect()
    }
}

/// For a built-in name that only Python 2 had.
fn python_3_name(old: &str) -> Option<Hint> {
    let new = match old {
        "reduce" => return Some(Hint::Python2Reduce),
        "xrange" => "range",
        "long" => "int",
        "unicode" | "basestring" => "str",
        _ => return None,
    };
    Some(Hint::Python2Spelling { old: old.into(), new: new.into() })
}

/// For a method that a dict had only in Python 2.
pub(super) fn python_3_dict_method(name: &str) -> Option<Hint> {
    let (old, new) = match name {
        "has_key" => ("d.has_key(key)", "key in d"),
        "iteritems" | "iterkeys" | "itervalues" => (name, &name[4..]),
        _ => return None,
    };
    Some(Hint::Python2Spelling { old: old.into(), new: new.into() })
}
