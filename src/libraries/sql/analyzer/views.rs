//! A view that SQL has made is its query, and that is analysed again at each use. So it follows
//! the tables and views that it names when they are replaced. Only its own columns stay as they were.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Analyzer;
use crate::libraries::sql::error::{SqlError, SqlResult, quoted};
use crate::libraries::sql::expr::{Expr, cast};
use crate::libraries::sql::files::FileRelation;
use crate::libraries::sql::plan::Plan;
use crate::libraries::sql::session::View;

/// A view's query, and what its names meant when it was made.
pub struct ViewQuery {
    name: Vec<String>,
    parsed: Rc<Plan>,
    pub(super) database: [String; 2],
    pub(super) temporary_views: BTreeSet<String>,
    pub(super) paths: BTreeMap<Vec<String>, FileRelation>,
    /// What it last stood for. While that is cached it stays, with its `current_timestamp`.
    latest: RefCell<Option<Rc<Plan>>>,
}

impl Analyzer<'_> {
    /// `name` is in lower case: one part for a temporary view, and three for another.
    pub fn define_view(&mut self, name: Vec<String>, parsed: &Rc<Plan>) -> SqlResult<View> {
        let query = Rc::new(ViewQuery {
            name,
            parsed: Rc::clone(parsed),
            database: self.session.namespace(),
            temporary_views: self.session.views.borrow().keys().cloned().collect(),
            paths: self.session.catalog.paths.borrow().clone(),
            latest: RefCell::default(),
        });
        Ok(View { plan: self.inside(&query)?, is_from_sql: true, query: Some(query) })
    }

    pub(super) fn view(&mut self, name: &[String], view: &View) -> SqlResult<Rc<Plan>> {
        if self.views.iter().any(|it| it.name == name) {
            let text = format!("The view {} would read itself.", quoted(name));
            return Err(SqlError::analysis("RECURSIVE_VIEW", "42K0H", text));
        }
        let Some(query) = &view.query else { return Ok(Rc::clone(&view.plan)) };
        let latest = query.latest.borrow().clone();
        if let Some(cached) = latest.filter(|it| self.session.caches.lookup(it).is_some()) {
            return Ok(cached);
        }
        let mut plan = self.inside(query)?;
        let (old, new) = (view.plan.output(), plan.output());
        let is_same = |(a, b): (&Expr, &Expr)| a.text() == b.text() && a.data_type == b.data_type;
        if old.len() != new.len() || !old.iter().zip(new).all(is_same) {
            let columns = old.iter().map(|column| self.as_before(column, new, name));
            plan = Plan::project(columns.collect::<SqlResult<_>>()?, Rc::clone(&plan));
        }
        query.latest.replace(Some(Rc::clone(&plan)));
        Ok(plan)
    }

    fn inside(&mut self, query: &Rc<ViewQuery>) -> SqlResult<Rc<Plan>> {
        let mut inner = Analyzer::new(self.session, self.vm);
        inner.views = [&self.views[..], std::slice::from_ref(query)].concat();
        let plan = inner.analyze(&query.parsed)?;
        // Views of views can be far larger than their text.
        inner.analyze(&plan)
    }

    /// The column that has the name of `old`, with its type.
    fn as_before(&self, old: &Expr, columns: &[Expr], view: &[String]) -> SqlResult<Expr> {
        let (name, to) = (old.text(), &old.data_type);
        let Some(new) = columns.iter().find(|it| it.is_called(name)) else {
            let text = format!(
                "The query of the view {} no longer has the column {name}. Create the view again.",
                quoted(view)
            );
            return Err(SqlError::analysis("INCOMPATIBLE_VIEW_SCHEMA_CHANGE", "51024", text));
        };
        let (from, is_temporary) = (&new.data_type, view.len() == 1);
        let is_fit = if is_temporary { cast::only_widens } else { cast::is_allowed };
        if from != to && !is_fit(from, to) {
            let text =
                format!("Cannot up cast {name} from \"{}\" to \"{}\".", from.sql(), to.sql());
            return Err(SqlError::analysis("CANNOT_UP_CAST_DATATYPE", "42846", text));
        }
        Ok(Expr { conf: self.conf, ..new.clone() }.cast_to(to).named(self.session.new_name(name)))
    }
}
