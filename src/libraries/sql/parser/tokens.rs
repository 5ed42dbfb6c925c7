//! `sqlparser`'s tokens, changed where Spark reads the text differently.

use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, TokenWithSpan};

use super::lacking::{has_form, spark_has, word};
use crate::libraries::sql::data::Unit;

const NUMBER_SUFFIXES: [&str; 6] = ["D", "F", "L", "S", "Y", "BD"];
/// Spark's list of keywords leaves out those that have two spellings.
const UNLISTED_KEYWORDS: [Keyword; 4] =
    [Keyword::RLIKE, Keyword::REGEXP, Keyword::TEMP, Keyword::TEMPORARY];

pub fn as_in_spark(tokens: Vec<TokenWithSpan>) -> Vec<TokenWithSpan> {
    let mut changed: Vec<TokenWithSpan> = Vec::new();
    for mut next in tokens {
        // Other dialects' keywords, such as `TOP` and `SAMPLE`, are plain names.
        if let Token::Word(word) = &mut next.token
            && word.keyword != Keyword::NoKeyword
            && !UNLISTED_KEYWORDS.contains(&word.keyword)
            && !spark_has("keywords", &word.value.to_uppercase())
        {
            word.keyword = Keyword::NoKeyword;
        }
        match changed.last_mut() {
            Some(last) if let Some(one) = joined(&last.token, &next.token) => last.token = one,
            _ => changed.push(next),
        }
    }
    let mut changed = with_named_windows(with_plain_calls(with_whole_intervals(changed)));
    let place = |tokens: &[TokenWithSpan], keyword| {
        tokens.iter().position(|it| matches!(&it.token, Token::Word(it) if it.keyword == keyword))
    };
    // The parser lacks Spark's modes of `EXPLAIN`, but its `VERBOSE` can stand for `EXTENDED`.
    if has_form(&changed, "^ EXPLAIN EXTENDED")
        && let Some(at) = place(&changed, Keyword::EXTENDED)
    {
        changed[at].token = Token::make_keyword("VERBOSE");
    }
    // In `OPTIONS ('header' 'true')` the two are not pieces of one string.
    if has_form(&changed, "^ CREATE")
        && let Some(start) = place(&changed, Keyword::OPTIONS)
    {
        let (mut at, mut follows_text) = (start, false);
        while changed.get(at).is_some_and(|it| it.token != Token::RParen) {
            if let Some(word) = word(&changed[at]) {
                if follows_text && word == "'" {
                    changed.insert(at, TokenWithSpan::wrap(Token::Eq));
                }
                follows_text = !follows_text && word == "'";
            }
            at += 1;
        }
    }
    changed
}

/// The numbers `0.1D` and `7Y`, the name `1st` and the raw string `r'\d'` are one token each.
fn joined(first: &Token, second: &Token) -> Option<Token> {
    let raw = |text: &str| text.replace('\\', r"\\");
    match (first, second) {
        (Token::Number(digits, is_long), Token::Word(word)) if word.quote_style.is_none() => {
            let text = format!("{digits}{}{}", if *is_long { "L" } else { "" }, word.value);
            if !is_long && NUMBER_SUFFIXES.contains(&&*word.value.to_uppercase()) {
                return Some(Token::Number(text, false));
            }
            (!digits.contains('.')).then(|| Token::make_word(&text, None))
        }
        (Token::Word(word), _) if !word.value.eq_ignore_ascii_case("r") => None,
        (Token::Word(_), Token::SingleQuotedString(it)) => Some(Token::SingleQuotedString(raw(it))),
        (Token::Word(_), Token::DoubleQuotedString(it)) => Some(Token::DoubleQuotedString(raw(it))),
        _ => None,
    }
}

/// The places of the tokens from `start` on that are no white space.
fn places(tokens: &[TokenWithSpan], start: usize) -> impl Iterator<Item = usize> {
    (start..tokens.len()).filter(|at| !matches!(tokens[*at].token, Token::Whitespace(_)))
}

fn is_word(token: &TokenWithSpan, words: &[&str]) -> bool {
    matches!(&token.token, Token::Word(word) if word.quote_style.is_none() && words.iter().any(|it| it.eq_ignore_ascii_case(&word.value)))
}

/// `INTERVAL 1 DAY -2 HOURS` becomes `INTERVAL '1 DAY -2 HOURS'`, since the parser knows only one unit.
fn with_whole_intervals(mut tokens: Vec<TokenWithSpan>) -> Vec<TokenWithSpan> {
    for start in (0..tokens.len()).rev() {
        if !is_word(&tokens[start], &["INTERVAL"]) {
            continue;
        }
        let (mut text, mut amount, mut end) = (String::new(), String::new(), start);
        for at in places(&tokens, start + 1) {
            match &tokens[at].token {
                Token::Minus if amount.is_empty() => amount += "-",
                Token::Number(digits, _) | Token::SingleQuotedString(digits) => amount += digits,
                Token::Word(unit)
                    if amount.parse::<f64>().is_ok()
                        && Unit::of_quantity(&unit.value).is_some() =>
                {
                    (text, end) =
                        (format!("{text} {} {}", std::mem::take(&mut amount), unit.value), at);
                }
                _ => break,
            }
        }
        if end > start {
            tokens.splice(start + 1..=end, [TokenWithSpan::wrap(Token::SingleQuotedString(text))]);
        }
    }
    tokens
}

/// The parser takes some names for syntax of their own, even in plain calls.
fn with_plain_calls(mut tokens: Vec<TokenWithSpan>) -> Vec<TokenWithSpan> {
    for at in 0..tokens.len() {
        let name = &tokens[at];
        let is_plain = match &places(&tokens, at + 1).take(2).collect::<Vec<_>>()[..] {
            [open, _] if tokens[*open].token != Token::LParen => false,
            [_, next] if is_word(name, &["EXISTS"]) => {
                tokens[*next].token != Token::LParen
                    && !is_word(&tokens[*next], &["SELECT", "WITH", "VALUES", "FROM", "TABLE"])
            }
            [open, _] => {
                let has_comma =
                    || outermost(&tokens, *open).any(|at| tokens[at].token == Token::Comma);
                is_word(name, &["OVERLAY", "POSITION", "EXTRACT"]) && has_comma()
            }
            _ => false,
        };
        // A table may be called `table`, and a heading spells the field of `EXTRACT` as it was written.
        let next = Vec::from_iter(places(&tokens, at + 1).take(2));
        let is_open = |at: usize| tokens[at].token == Token::LParen;
        let plain = match next[..] {
            _ if is_plain => Some(at),
            [open, field] if is_word(name, &["EXTRACT"]) && is_open(open) => Some(field),
            [table, ..]
                if is_word(name, &["FROM", "JOIN"]) && is_word(&tokens[table], &["TABLE"]) =>
            {
                next.get(1).is_none_or(|at| !is_open(*at)).then_some(table)
            }
            _ => None,
        };
        if let Some(Token::Word(word)) = plain.map(|at| &mut tokens[at].token) {
            word.keyword = Keyword::NoKeyword;
        }
    }
    tokens
}

/// The places inside the bracket that opens at `open` which no further bracket holds, and that of its end.
fn outermost(tokens: &[TokenWithSpan], open: usize) -> impl Iterator<Item = usize> {
    let depths = (open + 1..tokens.len()).scan(1, |depth, at| {
        let before = std::mem::replace(depth, *depth + nesting(&tokens[at]));
        (before > 0).then_some((at, before))
    });
    depths.filter(|it| it.1 == 1).map(|it| it.0)
}

/// Writes out the window after each `OVER w`, and takes away `WINDOW w AS (…)`.
fn with_named_windows(mut tokens: Vec<TokenWithSpan>) -> Vec<TokenWithSpan> {
    loop {
        let definition =
            (0..tokens.len()).filter(|at| is_word(&tokens[*at], &["WINDOW"])).find_map(|start| {
                let [name, link, open] = Vec::from_iter(places(&tokens, start + 1).take(3))[..]
                else {
                    return None;
                };
                let close = (is_word(&tokens[link], &["AS"])
                    && tokens[open].token == Token::LParen)
                    .then(|| outermost(&tokens, open).last())??;
                let is_query = places(&tokens, open + 1)
                    .next()
                    .is_some_and(|at| is_word(&tokens[at], &["SELECT"]));
                (!is_query).then(|| (start, tokens[name].token.to_string(), open..close + 1))
            });
        let Some((start, name, inside)) = definition else { return tokens };
        let window = tokens[inside.clone()].to_vec();
        // After a comma, the keyword serves the next definition.
        let comma =
            places(&tokens, inside.end).next().filter(|at| tokens[*at].token == Token::Comma);
        match comma {
            Some(comma) => drop(tokens.drain(start + 1..=comma)),
            None => drop(tokens.drain(start..inside.end)),
        }
        // The name is known up to the bracket around its query.
        let mut depth = 0;
        let first = (0..start).rfind(|at| {
            depth += nesting(&tokens[*at]);
            depth > 0
        });
        let uses = (first.unwrap_or(0)..start)
            .filter(|at| is_word(&tokens[*at], &["OVER"]))
            .filter_map(|at| places(&tokens, at + 1).next());
        for at in
            Vec::from_iter(uses.filter(|at| is_word(&tokens[*at], &[&name]))).into_iter().rev()
        {
            tokens.splice(at..=at, window.iter().cloned());
        }
    }
}

fn nesting(token: &TokenWithSpan) -> i32 {
    i32::from(token.token == Token::LParen) - i32::from(token.token == Token::RParen)
}
