//! The grammar of types and type parameters.

use super::ast::{Param, TypeParam, TypeTree, Variance};
use super::lexer::Token;
use super::parser::{Parse, Parser};

impl<'a> Parser<'a> {
    pub(super) fn type_tree(&mut self) -> Parse<TypeTree<'a>> {
        self.nested(|parser| {
            let params = if parser.at("(") && parser.after_brackets() == Token::Reserved("=>") {
                parser.advance();
                parser.list(")", Self::parameter_type)?
            } else {
                let single = parser.infix_type()?;
                if parser.eat("forSome") {
                    return parser.skip_refinement();
                }
                if !parser.at("=>") {
                    return Ok(single);
                }
                parser.slice(&[single])
            };
            parser.expect("=>")?;
            let result = parser.type_tree()?;
            Ok(TypeTree::Function(parser.slice(&[params, &[result]].concat())))
        })
    }

    /// The type after `word`, if that comes next.
    pub(super) fn type_after(&mut self, word: &str) -> Parse<Option<&'a TypeTree<'a>>> {
        Ok(if self.eat(word) { Some(self.arena.alloc(self.type_tree()?)) } else { None })
    }

    pub(super) fn parameter_type(&mut self) -> Parse<TypeTree<'a>> {
        if let Some(result) = self.type_after("=>")? {
            return Ok(TypeTree::ByName(result));
        }
        let tree = self.type_tree()?;
        Ok(if self.eat_name("*") { TypeTree::Repeated(self.arena.alloc(tree)) } else { tree })
    }

    pub(super) fn infix_type(&mut self) -> Parse<TypeTree<'a>> {
        let left = self.compound_type()?;
        let position = self.position();
        match self.peek() {
            Token::Name(operator) if operator != "*" => {
                self.advance();
                let right = self.nested(Self::infix_type)?;
                Ok(TypeTree::Named {
                    path: self.slice(&[operator]),
                    arguments: self.slice(&[left, right]),
                    position,
                })
            }
            _ => Ok(left),
        }
    }

    pub(super) fn compound_type(&mut self) -> Parse<TypeTree<'a>> {
        if self.at("{") {
            return self.skip_refinement();
        }
        let first = self.simple_type()?;
        self.type_annotations()?;
        if !self.at("with") {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat("with") {
            parts.push(self.simple_type()?);
        }
        Ok(TypeTree::Compound(self.slice(&parts)))
    }

    fn type_annotations(&mut self) -> Parse<()> {
        while self.eat("@") {
            self.path()?;
        }
        Ok(())
    }

    fn skip_refinement(&mut self) -> Parse<TypeTree<'a>> {
        self.block()?;
        Ok(TypeTree::Wildcard)
    }

    pub(super) fn simple_type(&mut self) -> Parse<TypeTree<'a>> {
        let position = self.position();
        if self.eat("(") {
            return Ok(match self.list(")", Self::type_tree)? {
                [] => return Err(self.expected("'=>'")),
                [single] => *single,
                parts => TypeTree::Tuple(parts),
            });
        }
        if self.eat("_") || self.eat_name("?") {
            self.type_after(">:")?;
            self.type_after("<:")?;
            return Ok(TypeTree::Wildcard);
        }
        let mut path = if self.eat("this") { &["this"] } else { self.path()? };
        if self.eat(".") {
            self.expect("type")?;
            return Ok(TypeTree::Singleton(path, position));
        }
        if self.eat("#") {
            let member = self.name()?;
            path = self.slice(&[path, &[member]].concat());
        }
        let arguments = if self.eat("[") { self.list("]", Self::type_tree)? } else { &[] };
        Ok(TypeTree::Named { path, arguments, position })
    }

    /// `[A <: B : Ordering]`. Each context bound adds an implicit parameter to `evidence`.
    pub(super) fn type_params(
        &mut self,
        evidence: &mut Vec<Param<'a>>,
    ) -> Parse<&'a [TypeParam<'a>]> {
        if !self.eat("[") {
            return Ok(&[]);
        }
        self.nested(|parser| parser.list("]", |parser| parser.type_param(evidence)))
    }

    fn type_param(&mut self, evidence: &mut Vec<Param<'a>>) -> Parse<TypeParam<'a>> {
        self.modifiers()?;
        let variance = if self.eat_name("+") {
            Variance::Covariant
        } else if self.eat_name("-") {
            Variance::Contravariant
        } else {
            Variance::Invariant
        };
        let position = self.position();
        let name = if self.eat("_") { "_" } else { self.name()? };
        self.type_params(&mut Vec::new())?;
        let (lower, upper) = (self.type_after(">:")?, self.type_after("<:")?);
        let own_type = TypeTree::Named { path: self.slice(&[name]), arguments: &[], position };
        while self.at(":") || self.at("<%") {
            let bound = if self.advance() == Token::Reserved(":") {
                TypeTree::Named { path: self.path()?, arguments: self.slice(&[own_type]), position }
            } else {
                let target = self.type_tree()?;
                TypeTree::Function(self.slice(&[own_type, target]))
            };
            evidence.push(Param::new(self.fresh_name(), Some(self.arena.alloc(bound)), position));
        }
        Ok(TypeParam { name, variance, lower, upper })
    }
}
