//! `re.Pattern`: searching, splitting and replacing.

use std::cell::RefCell;
use std::rc::Rc;

use fancy_regex::{CompileError, Error, Regex, RegexBuilder, RegexInput};
use rustc_hash::FxHashMap;

use super::regex_match::{Found, Groups, new_match};
use super::regex_syntax::{ASCII, Variant, leading_flags, translate};
use crate::lang::python::{new_dict, plain};
use crate::lang::value::{Measure, Str, Value};
use crate::lang::vm::{Interrupt, Natives, Outcome, Vm};

pub(super) enum PatternField {
    Source,
    Flags,
    GroupNumbers = 3,
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Anywhere,
    AtStart,
    Whole,
}

pub(super) fn register(natives: &mut Natives) {
    natives.add("re._compile", new_pattern);
    natives.add("re.Pattern.search", |vm, args| first_match(vm, args, Extent::Anywhere));
    natives.add("re.Pattern.match", |vm, args| first_match(vm, args, Extent::AtStart));
    natives.add("re.Pattern.fullmatch", |vm, args| first_match(vm, args, Extent::Whole));
    natives.add("re.Pattern._matches", |vm, args| {
        let matches = Search::between(vm, args, Extent::Anywhere)?.all(vm, usize::MAX)?;
        Ok(Value::array(matches.iter().map(|it| new_match(vm, &args[0], &args[1], it)).collect()))
    });
    natives.add("re.Pattern.findall", |vm, args| {
        let search = Search::between(vm, args, Extent::Anywhere)?;
        let text = |group: &Option<_>| Value::str(&search.text[group.clone().unwrap_or(0..0)]);
        let item = |groups: &Groups| match &groups[..] {
            [only] | [_, only] => text(only),
            all => Value::tuple(all.iter().skip(1).map(text)),
        };
        Ok(Value::array(search.all(vm, usize::MAX)?.iter().map(item).collect()))
    });
    natives.add("re.Pattern.split", split);
    natives.add("re.Pattern.subn", substitute);
}

thread_local! {
    /// A task meets the same few patterns for every record.
    static COMPILED: RefCell<FxHashMap<(Str, Variant), Rc<Regex>>> = RefCell::default();
}

fn compile(vm: &mut Vm, source: Str, variant: Variant) -> Outcome<Rc<Regex>> {
    const MAX_COMPILED: usize = 256;
    let key = (source, variant);
    if let Some(known) = COMPILED.with_borrow(|compiled| compiled.get(&key).cloned()) {
        return Ok(known);
    }
    let translated = translate(&key.0, variant).map_err(|message| error(vm, message))?;
    let built =
        match RegexBuilder::new(&translated).find_not_empty(variant.must_not_be_empty).build() {
            Err(Error::CompileError(why)) if matches!(*why, CompileError::PatternCanNeverMatch) => {
                Regex::new(r"[^\s\S]")
            }
            built => built,
        };
    let regex = Rc::new(built.map_err(|why| match why {
        Error::ParseError(..) => error(vm, why.to_string()),
        _ => vm.unsupported(&format!("The regular expression {}", &*key.0)),
    })?);
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() == MAX_COMPILED {
            compiled.clear();
        }
        compiled.insert(key, Rc::clone(&regex));
    });
    Ok(regex)
}

pub(super) fn error(vm: &mut Vm, message: String) -> Interrupt {
    let any_pattern = vm.new_object(vm.class_named("re.Pattern").unwrap_or_default(), []);
    match vm.call_method(&any_pattern, "__error__", &[message.into()]) {
        Ok(exception) => vm.raise_value(&exception),
        Err(interrupt) => interrupt,
    }
}

fn new_pattern(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    const UNICODE: i64 = 32;
    let Value::Str(source) = plain(&args[0]) else {
        if vm.type_name(&args[0]) == "bytes" {
            return Err(vm.unsupported("A regular expression over bytes"));
        }
        return Err(vm.raise("TypeError", "first argument must be string or compiled pattern"));
    };
    let flags = vm.index(&args[1])? | leading_flags(&source).0;
    let flags = if flags & ASCII == 0 { flags | UNICODE } else { flags };
    let regex =
        compile(vm, source.clone(), Variant { flags, text_is_ascii: true, ..Variant::default() })?;
    let numbers = new_dict();
    for (name, number) in regex.capture_names().zip(0..).filter_map(|it| Some((it.0?, it.1))) {
        vm.dict_set(&numbers, Value::str(name), Value::Long(number))?;
    }
    let groups = Value::Long(regex.captures_len() as i64 - 1);
    let class = vm.class_named("re.Pattern").unwrap_or_default();
    Ok(vm.new_object(class, [Value::Str(source), Value::Long(flags), groups, numbers]))
}

struct Search {
    regex: Rc<Regex>,
    source: Str,
    variant: Variant,
    text: Str,
    /// In bytes.
    start: usize,
    extent: Extent,
}

impl Search {
    fn new(vm: &mut Vm, pattern: &Value, text: &Value, extent: Extent) -> Outcome<Search> {
        let Value::Str(text) = plain(text) else {
            if vm.type_name(text) == "bytes" {
                return Err(
                    vm.raise("TypeError", "cannot use a string pattern on a bytes-like object")
                );
            }
            return Err(vm.type_error(text, "expected string or bytes-like object, got '{}'"));
        };
        let pattern = vm.object(pattern)?;
        let source = vm.text(&pattern.field(PatternField::Source as usize))?;
        let flags = pattern.field(PatternField::Flags as usize).as_long().unwrap_or(0);
        let variant = Variant {
            flags,
            text_is_ascii: text.is_ascii(),
            must_not_be_empty: false,
            must_reach_end: extent == Extent::Whole,
            text_ends_in_newline: text.ends_with('\n') && source.contains('$'),
        };
        Ok(Search {
            regex: compile(vm, source.clone(), variant)?,
            source,
            variant,
            text,
            start: 0,
            extent,
        })
    }

    /// From the arguments `self, string, pos, endpos`.
    fn between(vm: &mut Vm, args: &[Value], extent: Extent) -> Outcome<Search> {
        let offset = |text: &Str, position: i64| {
            let position = usize::try_from(position.max(0)).unwrap_or(usize::MAX);
            text.place(Measure::Characters, position).bytes
        };
        let mut text = args[1].clone();
        if !args[3].is_null() {
            let whole = vm.text(&text)?;
            text = Value::str(&whole[..offset(&whole, vm.index(&args[3])?)]);
        }
        let search = Search::new(vm, &args[0], &text, extent)?;
        Ok(Search { start: offset(&search.text, vm.index(&args[2])?), ..search })
    }

    /// An empty match may follow right after another match, and a longer one may start where an
    /// empty one is. Rust's iterators allow neither.
    fn all(&self, vm: &mut Vm, limit: usize) -> Outcome<Vec<Groups>> {
        let (mut matches, mut from, mut follows_empty) = (Vec::new(), self.start, false);
        while matches.len() < limit {
            let mut found = None;
            if follows_empty {
                let Some(next) = self.text[from..].chars().next() else { break };
                let variant = Variant { must_not_be_empty: true, ..self.variant };
                let longer = compile(vm, self.source.clone(), variant)?;
                found = self.find(vm, &longer, from, true)?;
                from += next.len_utf8();
            }
            if found.is_none() {
                found = self.find(vm, &self.regex, from, self.extent != Extent::Anywhere)?;
            }
            let Some(groups) = found else { break };
            let whole = groups[0].clone().expect("group 0 is the match");
            (from, follows_empty) = (whole.end, whole.is_empty());
            matches.push(groups);
        }
        Ok(matches)
    }

    fn find(
        &self,
        vm: &Vm,
        regex: &Regex,
        from: usize,
        is_anchored: bool,
    ) -> Outcome<Option<Groups>> {
        let input = RegexInput::new(&*self.text).from_pos(from).anchored(is_anchored);
        let found = match regex.captures_len() {
            1 => regex.find_input(input).map(|it| Some([Some(it?.range())].into())),
            _ => regex
                .captures_input(input)
                .map(|found| Some(found?.iter().map(|group| Some(group?.range())).collect())),
        };
        found.map_err(|_| vm.limit("This regular expression backtracks too much"))
    }
}

fn first_match(vm: &mut Vm, args: &[Value], extent: Extent) -> Outcome<Value> {
    let matches = Search::between(vm, args, extent)?.all(vm, 1)?;
    Ok(matches.first().map_or(Value::Null, |groups| new_match(vm, &args[0], &args[1], groups)))
}

/// A count where 0 means no limit.
fn limit(vm: &mut Vm, count: &Value) -> Outcome<usize> {
    Ok(match vm.index(count)? {
        0 => usize::MAX,
        count => usize::try_from(count).unwrap_or(0),
    })
}

fn split(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (search, cuts) =
        (Search::new(vm, &args[0], &args[1], Extent::Anywhere)?, limit(vm, &args[2])?);
    let (mut parts, mut done) = (Vec::new(), 0);
    let text = |range| Value::str(&search.text[range]);
    for groups in search.all(vm, cuts)? {
        let cut = groups[0].clone().unwrap_or_default();
        parts.push(text(done..cut.start));
        parts.extend(groups.into_iter().skip(1).map(|group| group.map_or(Value::Null, text)));
        done = cut.end;
    }
    parts.push(text(done..search.text.len()));
    Ok(Value::array(parts))
}

fn substitute(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let [pattern, replacement, text, count] = [0, 1, 2, 3].map(|at| &args[at]);
    let (search, count) = (Search::new(vm, pattern, text, Extent::Anywhere)?, limit(vm, count)?);
    let (matches, mut out, mut done) = (search.all(vm, count)?, String::new(), 0);
    for groups in &matches {
        let whole = groups[0].clone().unwrap_or_default();
        out.push_str(&search.text[done..whole.start]);
        done = whole.end;
        if let Value::Str(template) = plain(replacement) {
            let (pattern, text, groups) = (pattern.clone(), search.text.clone(), groups.clone());
            Found { pattern, text, groups }.expand(vm, &template, &mut out)?;
        } else {
            match vm.call(replacement, [new_match(vm, pattern, text, groups)])? {
                Value::Null => {}
                part => out.push_str(&vm.text(&part)?),
            }
        }
        vm.require_room(out.len(), 1)?;
    }
    Ok(Value::pair((out + &search.text[done..]).into(), Value::Long(matches.len() as i64)))
}
