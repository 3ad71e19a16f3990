"""The language server. It learns the language from the parser and from the manual."""
