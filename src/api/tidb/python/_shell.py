"""The teaching objects, which a script has without an import."""
