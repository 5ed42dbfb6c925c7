//! The Markdown of lessons: paragraphs, `- ` lists, `**bold**` and `` `code` ``.
//!
//! Everything else, HTML and links included, is plain text.

#[derive(Debug, PartialEq)]
pub enum Block<'a> {
    Paragraph(Vec<Inline<'a>>),
    List(Vec<Vec<Inline<'a>>>),
}

#[derive(Debug, PartialEq)]
pub struct Inline<'a> {
    pub text: &'a str,
    pub bold: bool,
    pub code: bool,
}

pub fn parse(text: &str) -> Vec<Block<'_>> {
    let blocks = text.split("\n\n").map(str::trim).filter(|block| !block.is_empty());
    let block = |block| match str::strip_prefix(block, "- ") {
        Some(items) => Block::List(items.split("\n- ").map(inlines).collect()),
        None => Block::Paragraph(inlines(block)),
    };
    blocks.map(block).collect()
}

fn inlines(text: &str) -> Vec<Inline<'_>> {
    let mut inlines = Vec::new();
    let mut bold = false;
    for (index, part) in text.split('`').enumerate() {
        if index % 2 == 1 {
            inlines.push(Inline { text: part, bold, code: true });
            continue;
        }
        for (index, text) in part.split("**").enumerate() {
            bold ^= index > 0;
            inlines.push(Inline { text, bold, code: false });
        }
    }
    inlines.retain(|inline| !inline.text.is_empty());
    inlines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_subset_has_meaning() {
        let inline = |text, bold, code| Inline { text, bold, code };
        let expected = [
            Block::Paragraph(vec![
                inline("<b>[a](b)</b> ", false, false),
                inline("one ", true, false),
                inline("2 ** 3", true, true),
            ]),
            Block::List(vec![vec![inline("x", false, false)], vec![inline("y", false, true)]]),
        ];
        assert_eq!(parse("<b>[a](b)</b> **one `2 ** 3`**\n\n- x\n- `y`\n"), expected);
    }
}
