//! `TypeTag`: a static type as a value, from which a library can derive a schema.

use super::*;

/// A case class that contains itself has no end.
const MAX_NESTING: u32 = 8;

impl<'a> Compiler<'a> {
    pub fn type_tag(&mut self, ty: Type<'a>, site: Site<'a>) -> Checked<Tree<'a>> {
        self.nested_type_tag(ty, site, MAX_NESTING)
    }

    fn nested_type_tag(&mut self, ty: Type<'a>, site: Site<'a>, depth: u32) -> Checked<Tree<'a>> {
        let class = ty.class().filter(|_| depth > 0).unwrap_or(self.known.any);
        let (mut names, mut parts) = (Vec::new(), ty.arguments().to_vec());
        let (syntax, mut make) = (self.classes[class].syntax, self.literal(Literal::Null));
        if syntax.modifiers.is_case
            && !self.classes[class].site.is_library()
            && !self.classes[class].is_object()
        {
            let constructor = self.own_members(class, "this")[0];
            let fields = self.header(constructor)?.lists.iter().copied().flatten();
            let (values, mut arguments) =
                (self.variable("values", Type::Unknown, site), Vec::new());
            parts.clear();
            for (index, field) in (0..).zip(fields) {
                names.push(self.string(field.syntax.name));
                parts.push(self.instantiate(
                    field.ty,
                    self.classes[class].type_params,
                    ty.arguments(),
                ));
                let place = [self.get(values), self.literal(Literal::Int(index))];
                arguments.push(self.node(Kind::ArrayGet, &place, field.ty));
            }
            let made = self.construct(class, &arguments);
            make = self.function(&[values], made);
        }
        parts.retain(|_| depth > 0);
        let parts = parts.into_iter().map(|part| self.nested_type_tag(part, site, depth - 1));
        let parts = parts.collect::<Checked<Vec<_>>>()?;
        let [names, parts] =
            [names, parts].map(|items| self.node(Kind::Array, &items, Type::Unknown));
        Ok(self.construct(self.known.type_tag, &[self.string(syntax.name), names, parts, make]))
    }
}
