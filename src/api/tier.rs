//! Which of the page's workers a program needs, told from its text alone.
//!
//! The page has no compiler, so this goes by words. A word in a string or a comment can only cost
//! a larger download.

use crate::lang::script::Language;

/// Every way into a package beyond the core passes one of these names.
const LIBRARY_WORDS: &str = "sql streaming StreamingContext tikv tispark pingcap tidb \
    TiDB SparkSubmit \
    read readStream createDataFrame createDataset emptyDataFrame table catalog udf toDF toDS \
    Connection ConnectionPool createNewConnection ExternalStore \
    DataFrame Dataset Row col lit expr CASE_INSENSITIVE";

/// The parts of a regular expression that the core's small engine lacks.
const REGEX_PARTS: &str = r"\p \P \b \B \h \H \R \G \Z \k \1 \2 \3 \4 \5 \6 \7 \8 \9 \0 \e \c
    (?i (?m (?s (?u (?x (?= (?! (?<= (?<! (?> ++ *+ ?+ }+ && [[ ]]";

/// Each can run whatever the one before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// RDDs in Scala.
    Core,
    /// Every package, in Scala.
    Libraries,
    /// Python too.
    Full,
}

impl Tier {
    /// `texts` are the source and the console's lines.
    pub fn needed<'a>(language: Language, mut texts: impl Iterator<Item = &'a String>) -> Tier {
        match language {
            Language::Python => Tier::Full,
            Language::Scala if texts.any(|text| leaves_the_core(text)) => Tier::Libraries,
            Language::Scala => Tier::Core,
        }
    }

    /// As `static/build/finish.ts` names it.
    pub fn name(self) -> &'static str {
        match self {
            Tier::Core => "core",
            Tier::Libraries => "libraries",
            Tier::Full => "full",
        }
    }
}

fn leaves_the_core(text: &str) -> bool {
    let code = || text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let mut words = code().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    // `sc` has a `range` and a `conf` too, so it is the session's members that count.
    let uses_session = |line: &str| {
        line.match_indices("spark.").any(|(at, name)| {
            let is_a_name = !line[..at].ends_with(['.', '"']);
            is_a_name && !line[at + name.len()..].starts_with("sparkContext")
        })
    };
    words.any(|word| LIBRARY_WORDS.split(' ').any(|name| name == word))
        || code().any(|line| uses_session(line) || line.trim_end().ends_with("spark"))
        || code().any(has_rich_regex)
}

fn has_rich_regex(line: &str) -> bool {
    // Operators and types look like these parts too, so only what is between quotes counts.
    let is_plain = !line.contains("\\\"") && !line.contains("\"\"\"");
    let pieces = line.split('"').enumerate();
    let mut quoted = pieces.filter(|(index, _)| !is_plain || index % 2 == 1);
    quoted.any(|(_, text)| REGEX_PARTS.split_whitespace().any(|part| text.contains(part)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(language: Language, texts: &[&str]) -> Tier {
        let texts: Vec<String> = texts.iter().map(|text| text.to_string()).collect();
        Tier::needed(language, texts.iter())
    }

    #[test]
    fn no_recorded_program_of_a_library_is_sent_to_the_core() {
        let cases = glob::glob("tests/conformance/cases/*/*.scala").unwrap().map(Result::unwrap);
        let libraries = ["sql", "streaming", "tispark"];
        let mut cases = cases
            .filter(|case| case.iter().any(|part| libraries.iter().any(|it| part == *it)))
            .peekable();
        assert!(cases.peek().is_some());
        for case in cases {
            let source = std::fs::read_to_string(&case).unwrap();
            assert_eq!(of(Language::Scala, &[&source]), Tier::Libraries, "{}", case.display());
        }
    }

    #[test]
    fn a_program_gets_the_smallest_worker_that_has_what_it_names() {
        let core = [
            r#"sc.textFile("a").flatMap(_.split("\\W+")).map((_, 1))"#,
            "import org.apache.spark.HashPartitioner\n// no sql here\nspark.sparkContext.range(0, 9)",
            r#"val both: RDD[Seq[Int]] = f("a") ++ f("b"); if (x == "a" && y == "b") 1"#,
            r#"new SparkConf().set("spark.speculation", "true")"#,
        ];
        assert_eq!(of(Language::Scala, &core), Tier::Core);
        for line in [
            "spark.range(3)",
            "val numbers = spark\n  .range(3)",
            "Seq(1).toDF()",
            "import org.apache.spark.streaming._",
            r#""é".matches("\\p{L}")"#,
            r#""(?i)a".r"#,
            r#"line.split(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)")"#,
            r#""""(a)\1""".r"#,
        ] {
            assert_eq!(of(Language::Scala, &[core[0], line]), Tier::Libraries, "{line}");
        }
        assert_eq!(of(Language::Python, &[]), Tier::Full);
    }
}
