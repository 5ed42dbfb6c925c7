//! Subtyping, and local type inference on top of it.
//!
//! A call's type arguments start as variables. Checking that each argument conforms to its parameter
//! gives them bounds, and they are solved when the parameter list ends.

use super::{Type, TypeParamId};
use crate::lang::scala::compiler::Compiler;
use crate::lang::scala::syntax::ast::Variance;
use smallvec::SmallVec;

#[derive(Clone, Default)]
pub struct Inference<'a> {
    variables: Vec<Variable<'a>>,
    depth: u32,
}

#[derive(Clone, Default)]
struct Variable<'a> {
    solution: Option<Type<'a>>,
    /// Lower bounds that are whole arguments, which can still be widened as numbers.
    arguments: SmallVec<[Type<'a>; 2]>,
    lower: SmallVec<[Type<'a>; 2]>,
    upper: Option<Type<'a>>,
    /// What the expected type of the call suggests.
    hint: Option<Type<'a>>,
}

impl<'a> Inference<'a> {
    pub fn new(count: usize) -> Self {
        Self { variables: vec![Variable::default(); count], depth: 0 }
    }

    pub fn variables(&self) -> SmallVec<[Type<'a>; 4]> {
        (0..self.variables.len()).map(Type::Variable).collect()
    }

    pub fn fix(&mut self, index: usize, ty: Type<'a>) {
        self.variables[index].solution = Some(ty);
    }

    fn resolve(&self, ty: Type<'a>) -> Type<'a> {
        if let Type::Variable(index) = ty {
            self.variables[index].solution.unwrap_or(ty)
        } else {
            ty
        }
    }

    /// Whatever meets an unknown type becomes unknown, unless a later bound says more.
    fn blur(&mut self, ty: Type<'a>, is_lower: bool) {
        match self.resolve(ty) {
            Type::Variable(index) if is_lower => self.variables[index].lower.push(Type::Unknown),
            Type::Variable(index) => _ = self.variables[index].upper.get_or_insert(Type::Unknown),
            ty => ty.arguments().iter().for_each(|&argument| self.blur(argument, is_lower)),
        }
    }
}

impl<'a> Compiler<'a> {
    pub fn is_subtype(&mut self, actual: Type<'a>, wanted: Type<'a>) -> bool {
        self.conforms(actual, wanted, &mut Inference::default())
    }

    /// Like `conforms`, but a number may also be widened.
    pub fn accepts(
        &mut self,
        actual: Type<'a>,
        wanted: Type<'a>,
        inference: &mut Inference<'a>,
    ) -> bool {
        match inference.resolve(wanted) {
            Type::Variable(index) => inference.variables[index].arguments.push(actual),
            wanted => {
                return self.known.widens(actual, wanted)
                    || self.conforms(actual, wanted, inference);
            }
        }
        true
    }

    pub fn conforms(
        &mut self,
        actual: Type<'a>,
        wanted: Type<'a>,
        inference: &mut Inference<'a>,
    ) -> bool {
        match (inference.resolve(actual), inference.resolve(wanted)) {
            (actual, wanted) if actual == wanted => {}
            (actual, Type::Variable(index)) => inference.variables[index].lower.push(actual),
            (Type::Variable(index), wanted) => {
                let upper = &mut inference.variables[index].upper;
                *upper = upper.filter(|&known| known != Type::Unknown).or(Some(wanted));
            }
            (Type::Rebuilt(parts), wanted) if parts[0].class().is_some() => {
                let rebuilt = self.rebuild(parts[0], parts[1]);
                return self.conforms(rebuilt, wanted, inference);
            }
            (Type::Unknown | Type::Receiver | Type::Rebuilt(_), wanted) => {
                inference.blur(wanted, true)
            }
            (_, wanted @ Type::Rebuilt(_)) => inference.blur(wanted, true),
            (actual, Type::Unknown | Type::Receiver) => inference.blur(actual, false),
            (actual, wanted) if actual.is(self.known.nothing) || wanted.is(self.known.any) => {}
            (actual, wanted) if actual.is(self.known.null) => {
                return self.base_type(wanted, self.known.any_val).is_none();
            }
            (actual, Type::Class(class, arguments)) => {
                let Some(base) = self.base_type(actual, class) else { return false };
                return self.arguments_conform(
                    self.classes[class].type_params,
                    base.arguments(),
                    arguments,
                    inference,
                );
            }
            (actual, Type::Param(wanted)) => {
                let is_below = matches!(actual, Type::Param(actual) if self.bounds(actual)[1] == Some(Type::Param(wanted)));
                return is_below || self.bounds(wanted)[0] == Some(actual);
            }
        }
        true
    }

    fn arguments_conform(
        &mut self,
        params: &[TypeParamId],
        actual: &[Type<'a>],
        wanted: &[Type<'a>],
        inference: &mut Inference<'a>,
    ) -> bool {
        // Expansive inheritance would go on for ever.
        if inference.depth > 24 {
            return true;
        }
        inference.depth += 1;
        let mut holds = true;
        for ((&param, &actual), &wanted) in params.iter().zip(actual).zip(wanted) {
            let variance = self.type_params[param].syntax.variance;
            if variance != Variance::Contravariant {
                holds &= self.conforms(actual, wanted, inference);
            }
            let is_open = actual.is(self.known.nothing) || actual.is(self.known.null);
            if variance == Variance::Contravariant
                || (variance == Variance::Invariant && !is_open && inference.depth < 4)
            {
                holds &= self.conforms(wanted, actual, inference);
            }
        }
        inference.depth -= 1;
        holds
    }

    /// Lets the type that is expected of a call suggest its type arguments.
    pub fn take_hints(
        &mut self,
        result: Type<'a>,
        expected: Type<'a>,
        inference: &mut Inference<'a>,
    ) {
        if inference.variables.is_empty()
            || expected == Type::Unknown
            || expected.is(self.known.any)
            || expected.is(self.known.unit)
        {
            return;
        }
        let mut trial = Inference::new(inference.variables.len());
        if self.conforms(result, expected, &mut trial) {
            for (variable, tried) in inference.variables.iter_mut().zip(trial.variables) {
                variable.hint = tried
                    .upper
                    .or(tried.lower.first().copied())
                    .filter(|&hint| hint != Type::Unknown);
            }
        }
    }

    /// What to expect of an argument. The parameters of a function get the best guess so far.
    pub fn expectation(&mut self, formal: Type<'a>, inference: &Inference<'a>) -> Type<'a> {
        if inference.variables.is_empty() {
            return formal;
        }
        let lenient = |ty| match ty {
            Type::Variable(index) => Some(
                inference.variables[index]
                    .solution
                    .or(inference.variables[index].hint)
                    .unwrap_or(Type::Unknown),
            ),
            _ => None,
        };
        let expected = self.substitute(formal, &lenient);
        match formal {
            Type::Class(class, [params @ .., _])
                if self.function_parts(formal).is_some()
                    || class == self.known.partial_function =>
            {
                let mut guess = inference.clone();
                self.solve(&mut guess, |_| true);
                let mut parts: SmallVec<[Type; 4]> =
                    params.iter().map(|&param| self.solved(param, &guess)).collect();
                parts.push(expected.argument(params.len()));
                self.applied(class, &parts)
            }
            _ => expected,
        }
    }

    /// Fixes those of the chosen variables about which something is known.
    pub fn solve(&mut self, inference: &mut Inference<'a>, is_chosen: impl Fn(usize) -> bool) {
        for index in (0..inference.variables.len()).filter(|&index| is_chosen(index)) {
            if inference.variables[index].solution.is_none() {
                inference.variables[index].solution =
                    self.solution(&inference.variables[index], inference);
            }
        }
    }

    fn solution(&mut self, variable: &Variable<'a>, inference: &Inference<'a>) -> Option<Type<'a>> {
        let nothing = self.known.nothing;
        let lower = variable.lower.iter().fold(nothing.plain(), |joined, &bound| {
            let bound = self.solved(bound, inference);
            self.join(joined, bound)
        });
        let argument = self.weak_join(&variable.arguments);
        let joined = if lower.is(nothing) { argument } else { self.join(lower, argument) };
        let upper = variable.upper.map(|upper| self.solved(upper, inference));
        // An invariant parameter has settled it, as in `append(arrayOfDoubles, 1)`.
        if upper == Some(lower) && self.known.widens(argument, lower) {
            return upper;
        }
        if let Some(hint) = variable.hint
            && (joined.is(nothing)
                || joined == Type::Unknown
                || joined.is(self.known.any)
                || hint.is(self.known.any)
                || self.known.widens(argument, hint))
            && self.is_subtype(lower, hint)
        {
            return Some(hint);
        }
        if joined.is(nothing) { upper } else { Some(joined) }
    }

    /// `ty` with each variable's solution, or `Unknown` where there is none yet.
    pub fn solved(&mut self, ty: Type<'a>, inference: &Inference<'a>) -> Type<'a> {
        self.solved_or(ty, Type::Unknown, inference)
    }

    pub fn solved_or(
        &mut self,
        ty: Type<'a>,
        otherwise: Type<'a>,
        inference: &Inference<'a>,
    ) -> Type<'a> {
        self.substitute(ty, &|part| match part {
            Type::Variable(index) => Some(inference.variables[index].solution.unwrap_or(otherwise)),
            _ => None,
        })
    }

    /// Whether scalac would certainly reject it too. Our types can be less exact than its own,
    /// so only classes that have nothing to do with each other count.
    pub fn is_mismatch(&mut self, actual: Type<'a>, wanted: Type<'a>) -> bool {
        let (Type::Class(from, _), Type::Class(to, arguments)) = (actual, wanted) else {
            return false;
        };
        let known = &self.known;
        if [known.nothing, known.null, known.any_ref, known.serializable]
            .iter()
            .any(|&vague| from == vague || to == vague)
        {
            return false;
        }
        let (base, arguments) = match (self.base_type(actual, to), self.base_type(wanted, from)) {
            (Some(base), _) => (base, arguments),
            // What we take for a `Seq[Char]` may be a string, but no other sequence.
            (_, Some(base)) if to == self.known.string => (base, actual.arguments()),
            (_, base) => return base.is_none(),
        };
        base.arguments().iter().zip(arguments).any(|(&actual, &wanted)| {
            self.is_mismatch(actual, wanted) && self.is_mismatch(wanted, actual)
        })
    }
}
