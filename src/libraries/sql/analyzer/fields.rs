//! The fields of a struct: reading one, and making a struct with one more or one fewer.

use super::Analyzer;
use crate::libraries::sql::data::{DataType, Field};
use crate::libraries::sql::dataframe::column_named;
use crate::libraries::sql::error::{SqlError, SqlResult, quoted};
use crate::libraries::sql::expr::{Expr, Kind};

impl Analyzer<'_> {
    /// A field of a struct, or of each struct in an array. `None` for an element or a map's value.
    pub(super) fn item(&mut self, whole: &Expr, key: &Expr) -> SqlResult<Option<Expr>> {
        let (record, is_array) = match &whole.data_type {
            DataType::Array(element) if key.data_type == DataType::String => {
                (&element.data_type, true)
            }
            DataType::Array(_) | DataType::Map(_) => return Ok(None),
            other => (other, false),
        };
        let DataType::Struct(fields) = record else {
            let text = format!(
                "Can't extract a value from \"{}\". Need a complex type [STRUCT, ARRAY, MAP] but got \"{}\".",
                whole.heading(),
                record.sql()
            );
            return Err(SqlError::analysis("INVALID_EXTRACT_BASE_FIELD_TYPE", "42000", text));
        };
        let name = key.constant().unwrap_or_default();
        let at = fields
            .iter()
            .position(|it| it.name.eq_ignore_ascii_case(name.text()))
            .ok_or_else(|| {
                let names = Vec::from_iter(fields.iter().map(|it| quoted(&[&it.name])));
                let text = format!(
                    "No such struct field {} in {}.",
                    quoted(&[name.text()]),
                    names.join(", ")
                );
                SqlError::analysis("FIELD_NOT_FOUND", "42704", text)
            })?;
        let call = self.call("get_field", false, vec![whole.clone(), Expr::int(at as i64)])?;
        let (data_type, nullable) = (fields[at].data_type.clone(), fields[at].nullable);
        Ok(Some(match is_array {
            true => {
                let has_nulls = nullable || whole.data_type.fields()[0].nullable;
                call.typed(DataType::array(data_type, has_nulls), whole.nullable)
            }
            false => call.typed(data_type, nullable || whole.nullable),
        }))
    }

    /// `withField`, or without a value `dropFields`. The name may lead into further structs.
    pub(super) fn update_field(
        &mut self,
        whole: &Expr,
        name: &Expr,
        value: Option<&Expr>,
    ) -> SqlResult<Expr> {
        let path = match column_named(name.constant().unwrap_or_default().text()).kind {
            Kind::UnresolvedColumn(parts) => parts,
            _ => vec!["*".to_owned()],
        };
        self.updated(whole, &path, value)
    }

    fn updated(&mut self, whole: &Expr, path: &[String], value: Option<&Expr>) -> SqlResult<Expr> {
        let written = Expr::call("update_fields", vec![whole.clone()]);
        let DataType::Struct(fields) = &whole.data_type else {
            return Err(written.unexpected_input(0, "STRUCT"));
        };
        let value = match &path[1..] {
            [] => value.cloned(),
            rest => {
                let inner =
                    self.call("get_item", false, vec![whole.clone(), Expr::string(&path[0])])?;
                Some(self.updated(&inner, rest, value)?)
            }
        };
        // A number stands for the field that was in that place, and -1 for the new value.
        let is_meant = |field: &Field| field.name.eq_ignore_ascii_case(&path[0]);
        let new =
            value.as_ref().map(|it| (Field::new(&path[0], it.data_type.clone(), it.nullable), -1));
        let kept = fields
            .iter()
            .zip(0..)
            .filter_map(|(it, at)| if is_meant(it) { new.clone() } else { Some((it.clone(), at)) });
        let added = new.clone().filter(|_| !fields.iter().any(is_meant));
        let (fields, sources): (Vec<Field>, Vec<i64>) = kept.chain(added).unzip();
        if fields.is_empty() {
            return Err(written.mismatch(
                "CANNOT_DROP_ALL_FIELDS",
                "Cannot drop all fields in struct.".to_owned(),
            ));
        }
        let change = value
            .as_ref()
            .map_or("dropfield()".to_owned(), |it| format!("WithField({})", it.heading()));
        let arguments = [whole.clone(), value.unwrap_or(Expr::null(DataType::Null))];
        let arguments = arguments.into_iter().chain(sources.into_iter().map(Expr::int)).collect();
        let call = self.call("pick_fields", false, arguments)?;
        let heading = format!("update_fields({}, {change})", whole.heading());
        Ok(call.typed(DataType::Struct(fields.into()), whole.nullable).spelled(heading))
    }
}
