//! What Spark's SQL has and `sqlparser` does not read, so that it is refused and not called a mistake.
//!
//! A form is a row of tokens, each with its alternatives as in `LIKE/ILIKE`. `'` is any string, `#`
//! any number and `_` any token. `X?` may be missing, and `^` is the start of the text.

use sqlparser::tokenizer::{Token, TokenWithSpan};

use crate::lang::real_names::RealNames;
use crate::libraries::sql::error::{SqlError, SqlResult};

/// The parser would take these for something else.
const MISREAD: [(&str, &str); 7] = [
    ("^ EXPLAIN CODEGEN", "EXPLAIN CODEGEN"),
    ("^ EXPLAIN COST", "EXPLAIN COST"),
    ("^ EXPLAIN FORMATTED", "EXPLAIN FORMATTED"),
    ("^ CACHE LAZY? TABLE _ OPTIONS", "CACHE TABLE with OPTIONS (use persist)"),
    ("^ SET -", "The statement SET -v"),
    ("TIMESTAMP_LTZ '", "A TIMESTAMP_LTZ literal (use TIMESTAMP)"),
    ("SELECT/,/(/= ' '", "A string in several pieces (use ||)"),
];

/// Each names itself.
const STATEMENTS: [&str; 10] = [
    "ADD/LIST ARCHIVE/ARCHIVES/FILE/FILES/JAR/JARS",
    "ALTER/ANALYZE/LOAD/MSCK/REPAIR/REPLACE/TRUNCATE/COMMENT/EXECUTE/MERGE/DELETE _",
    "BEGIN/CALL/DECLARE/REFRESH/RESET/UPDATE/FROM/TABLE",
    "CREATE OR? REPLACE? TEMP/TEMPORARY? STREAMING/FUNCTION/INDEX/MATERIALIZED/FLOW",
    "DROP TEMPORARY? FUNCTION/INDEX/VARIABLE/VAR",
    "DESC/DESCRIBE TABLE/QUERY/FUNCTION/PROCEDURE/DATABASE/SCHEMA/NAMESPACE/EXTENDED/FORMATTED",
    "SET CATALOG/VAR/VARIABLE/TIME/PATH?",
    "SHOW _",
    "USE NAMESPACE",
    "DESC/DESCRIBE _ _",
];

const CLAUSES: [(&str, &str); 18] = [
    (", _ COMMENT ' ,/)", "A comment on a column of a view"),
    ("| >", "The pipe operator"),
    ("( FROM/TABLE", "A query that starts with FROM or TABLE"),
    ("UNION/EXCEPT/MINUS/INTERSECT ALL/DISTINCT? TABLE", "A query that starts with TABLE"),
    ("VALUES '/#/-/NULL/TRUE/FALSE/ARRAY/DATE", "A row of VALUES without brackets"),
    ("WITH RECURSIVE", "WITH RECURSIVE"),
    ("USING '", "TRANSFORM with a script"),
    (
        "PIVOT/UNPIVOT/TABLESAMPLE (/INCLUDE/EXCLUDE/SYSTEM/BERNOULLI",
        "TABLESAMPLE, or this form of PIVOT or UNPIVOT,",
    ),
    ("VERSION/TIMESTAMP/SYSTEM_VERSION/SYSTEM_TIME AS OF", "An earlier version of a table"),
    ("CHANGES FROM VERSION/TIMESTAMP", "CHANGES"),
    ("ASOF/NEAREST/BIN JOIN/BY/LEFT/RANGE", "ASOF JOIN, NEAREST BY or BIN BY"),
    ("FROM STREAM _", "A streaming table"),
    ("JSON_TABLE/UNNEST (", "JSON_TABLE or UNNEST"),
    (
        "( DISTRIBUTE/CLUSTER/SORT BY",
        "DISTRIBUTE BY or SORT BY in a window (use PARTITION BY and ORDER BY)",
    ),
    ("COLLATE _", "COLLATE"),
    ("BOTH/LEADING/TRAILING FROM", "TRIM with FROM and no characters (use trim, ltrim or rtrim)"),
    ("! </>", "The operator !< or !> (use >= or <=)"),
    (">> > #", "The operator >>>"),
];

/// `list` is `functions` or `keywords`. `tests/real-spark/names` writes both.
pub fn spark_has(list: &str, name: &str) -> bool {
    RealNames::new([("real_names.txt", include_str!("real_names.txt"))]).has("sql", list, name)
}

pub(super) fn refuse_misread(tokens: &[TokenWithSpan]) -> SqlResult<()> {
    first_of(&MISREAD, tokens).map_or(Ok(()), Err)
}

/// For text that the parser has given up on: the refusal, if Spark may well have read it.
pub(super) fn unread(tokens: &[TokenWithSpan], is_statement: bool) -> Option<SqlError> {
    let words = words(tokens);
    let statement = match &words[1..] {
        [explain, rest @ ..] if explain == "EXPLAIN" => rest,
        all => all,
    };
    let length = STATEMENTS.iter().find_map(|form| matched(statement, form));
    match length.filter(|_| is_statement) {
        Some(length) => {
            Some(SqlError::unsupported(format!("The statement {}", statement[..length].join(" "))))
        }
        None => first_of(&CLAUSES, tokens),
    }
}

pub(super) fn has_form(tokens: &[TokenWithSpan], form: &str) -> bool {
    first_of(&[(form, "")], tokens).is_some()
}

fn first_of(forms: &[(&str, &str)], tokens: &[TokenWithSpan]) -> Option<SqlError> {
    let words = words(tokens);
    let occurs = |form| (0..words.len()).any(|start| matched(&words[start..], form).is_some());
    forms.iter().find(|(form, _)| occurs(form)).map(|(_, name)| SqlError::unsupported(name))
}

/// The tokens as a form spells them.
fn words(tokens: &[TokenWithSpan]) -> Vec<String> {
    ["^".to_owned()].into_iter().chain(tokens.iter().filter_map(word)).collect()
}

pub(super) fn word(token: &TokenWithSpan) -> Option<String> {
    match &token.token {
        Token::Whitespace(_) | Token::EOF => None,
        Token::SingleQuotedString(_) | Token::DoubleQuotedString(_) => Some("'".to_owned()),
        Token::Number(..) => Some("#".to_owned()),
        other => Some(other.to_string().to_uppercase()),
    }
}

/// How many words the form takes, if they start with it.
pub(super) fn matched(words: &[String], form: &str) -> Option<usize> {
    let mut length = 0;
    for part in form.split(' ') {
        let mut choices = part.trim_end_matches('?').split('/');
        if words.get(length).is_some_and(|word| choices.any(|it| it == "_" || it == word)) {
            length += 1;
        } else if !part.ends_with('?') {
            return None;
        }
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use super::super::parse_statement;
    use super::*;

    #[test]
    fn what_spark_parses_is_no_syntax_error() {
        let forms = include_str!("../../../../tests/sql_forms.txt").lines();
        for form in forms.filter(|line| !line.starts_with('#')) {
            assert!(matches!(parse_statement(form), Err(SqlError::Unsupported(_))), "{form}");
        }
    }

    #[test]
    fn a_mistake_is_still_one() {
        for text in ["selec 1", "select * form t", "select a,, b from t", "create tabel t (a int)"]
        {
            let error = parse_statement(text).err();
            assert!(matches!(error, Some(SqlError::Thrown { .. })), "{text}");
        }
    }
}
