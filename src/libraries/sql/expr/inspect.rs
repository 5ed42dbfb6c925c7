//! Questions that the analyzer, the optimizer and the planner ask of an expression.

use std::collections::BTreeSet;

use super::{ColumnId, Env, Expr, Kind, Name, Operator, UdfKind};
use crate::libraries::sql::data::{DataType, Datum, Field};
use crate::libraries::sql::functions::Function;

pub type Columns = BTreeSet<ColumnId>;

/// The columns that any of the expressions reads.
pub fn columns_of<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Columns {
    let mut ids = Columns::new();
    for expr in exprs {
        expr.visit(&mut |part| {
            if let Kind::Column(name) = &part.kind {
                ids.insert(name.id);
            }
        });
    }
    ids
}

pub fn position_of(id: ColumnId, columns: &[Expr]) -> Option<usize> {
    columns.iter().position(|column| column.id() == id)
}

/// The conditions joined by `AND`, if there are any.
pub fn all_of(conditions: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    conditions.into_iter().reduce(|a, b| Expr::predicate(Operator::And, vec![a, b]))
}

impl Expr {
    /// The name of a column or an alias.
    pub fn name(&self) -> Option<&Name> {
        if let Kind::Column(name) | Kind::Alias(name) = &self.kind { Some(name) } else { None }
    }

    /// 0 if it has no name.
    pub fn id(&self) -> ColumnId {
        self.name().map_or(0, |name| name.id)
    }

    pub fn text(&self) -> &str {
        self.name().map_or("", |name| &name.text)
    }

    pub fn is_called(&self, text: &str) -> bool {
        self.text().eq_ignore_ascii_case(text)
    }

    /// What `struct` calls it: a column's name, or that of the field which it reads.
    pub fn field_name(&self) -> Option<&str> {
        match (&self.kind, &self.children[..]) {
            (Kind::Column(name) | Kind::Alias(name), _) => Some(&name.text),
            (Kind::Function(_), [whole, at]) if self.function_name() == Some("get_field") => {
                let record = match &whole.data_type {
                    DataType::Array(element) => &element.data_type,
                    other => other,
                };
                Some(&record.fields().get(at.as_literal()?.int() as usize)?.name)
            }
            _ => None,
        }
    }

    pub fn is_generator(&self) -> bool {
        matches!(self.kind, Kind::Generator { .. })
    }

    pub fn is_column(&self) -> bool {
        matches!(self.kind, Kind::Column(_))
    }

    /// Whether it is a column, or a field such as `address.city`.
    pub fn is_column_or_field(&self) -> bool {
        let is_of_struct = |whole: &Expr| {
            matches!(whole.data_type, DataType::Struct(_)) && whole.is_column_or_field()
        };
        self.is_column()
            || self.function_name() == Some("get_field") && is_of_struct(&self.children[0])
    }

    /// The table's name before a `*`, if it is one.
    pub fn star(&self) -> Option<&[String]> {
        match &self.kind {
            Kind::Star(parts) => Some(parts),
            Kind::Of(_) => self.children[0].star(),
            _ => None,
        }
    }

    /// The column that an alias makes.
    pub fn to_column(&self) -> Expr {
        match self.name() {
            Some(name) => Expr::column(name.clone(), self.data_type.clone(), self.nullable),
            None => self.clone(),
        }
    }

    pub fn to_field(&self) -> Field {
        Field::new(self.text(), self.data_type.clone(), self.nullable)
    }

    pub fn unaliased(&self) -> &Expr {
        if let Kind::Alias(_) = self.kind { self.children[0].unaliased() } else { self }
    }

    pub fn function_name(&self) -> Option<&str> {
        match &self.kind {
            Kind::Function(function) | Kind::Generator { function, .. } => {
                Some(Function::name(*function))
            }
            Kind::UnresolvedFunction { name, .. } | Kind::Udf { name, .. } => Some(name),
            Kind::Aggregate { function, .. } => Some(function),
            Kind::WindowFunction(name) => Some(name),
            _ => None,
        }
    }

    /// The parts that `AND` joins. Each can be pushed down by itself.
    pub fn conjuncts(&self) -> Vec<Expr> {
        match self.is(Operator::And) {
            true => self.children.iter().flat_map(Expr::conjuncts).collect(),
            false => vec![self.clone()],
        }
    }

    pub fn reads_only(&self, columns: &[Expr]) -> bool {
        !self.any(&|part| part.is_column() && position_of(part.id(), columns).is_none())
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self.kind, Kind::Aggregate { .. })
    }

    /// `sum(x) OVER ()` does not count: it keeps every row.
    pub fn has_aggregate(&self) -> bool {
        self.is_aggregate() || self.operands().any(Expr::has_aggregate)
    }

    /// The children; but in place of a window's function, the arguments of that.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (function, rest) = self.children.split_at(usize::from(self.is_window()));
        function.iter().flat_map(|function| &function.children).chain(rest)
    }

    /// `replace`, without offering a window's function.
    pub fn replace_operands(&self, with: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Expr {
        with(self).unwrap_or_else(|| {
            let child = |(index, child): (usize, &Expr)| match self.is_window() && index == 0 {
                true => child.with_children(
                    child.children.iter().map(|it| it.replace_operands(with)).collect(),
                ),
                false => child.replace_operands(with),
            };
            self.with_children(self.children.iter().enumerate().map(child).collect())
        })
    }

    pub fn is_window(&self) -> bool {
        matches!(self.kind, Kind::Window { .. })
    }

    /// If not, it must be evaluated exactly where the query has it.
    pub fn is_deterministic(&self) -> bool {
        let is_fickle =
            |part: &Expr| matches!(part.kind, Kind::Udf { kind: UdfKind::Nondeterministic, .. });
        !self.any(&|part| part.is_volatile() || is_fickle(part))
    }

    /// Whether it is a call of `rand` or the like.
    pub fn is_volatile(&self) -> bool {
        matches!(self.kind, Kind::Function(number) if Function::at(number).is_volatile)
    }

    pub fn is_udf(&self) -> bool {
        matches!(self.kind, Kind::Udf { .. })
    }

    /// Whether evaluating it needs nothing but a row.
    pub fn is_self_contained(&self) -> bool {
        self.is_deterministic()
            && !self.any(&|it| it.is_udf() || matches!(it.kind, Kind::Subquery(_)))
    }

    /// Whether it has the same value for every row.
    pub fn is_foldable(&self) -> bool {
        let is_pure = match self.kind {
            Kind::Literal(_) | Kind::Cast(_) | Kind::Operator(_) | Kind::Spelled(_) => true,
            Kind::Function(number) => !Function::at(number).is_volatile,
            _ => false,
        };
        is_pure && self.children.iter().all(Expr::is_foldable)
    }

    pub fn constant(&self) -> Option<Datum> {
        self.is_foldable().then(|| self.eval(&[], &mut Env::default()).ok())?
    }

    /// Puts in what each of `definitions` stands for wherever its column is read.
    pub fn inline(&self, definitions: &[Expr]) -> Expr {
        self.replace(&mut |part| {
            let at = position_of(part.id(), definitions).filter(|_| part.is_column())?;
            Some(definitions[at].unaliased().clone())
        })
    }

    /// Turns each column into its position in `input`.
    pub fn bind(&self, input: &[Expr]) -> Expr {
        self.replace(&mut |part| {
            let at = position_of(part.id(), input).filter(|_| part.is_column())?;
            Some(Expr::bound(at, &input[at].to_field()))
        })
    }

    /// `bind`, for an expression that is to run on many rows: it searches lists of constants by halving.
    pub fn prepare(&self, input: &[Expr]) -> Expr {
        self.bind(input).with_sets()
    }

    fn with_sets(mut self) -> Expr {
        let list = self.children.iter().skip(1).map(|item| item.as_literal().cloned());
        if self.is(Operator::In)
            && self.children.len() > 1
            && let Some(mut set) = list.collect::<Option<Vec<_>>>()
        {
            set.sort();
            self.kind = Kind::InSet(set.into());
            self.children.truncate(1);
        }
        Expr { children: self.children.into_iter().map(Expr::with_sets).collect(), ..self }
    }

    pub fn parts(&self) -> usize {
        self.children.iter().map(Expr::parts).sum::<usize>() + 1
    }

    pub fn depth(&self) -> usize {
        self.children.iter().map(Expr::depth).max().unwrap_or(0) + 1
    }
}
