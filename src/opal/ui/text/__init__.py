"""Events and entries in, and sentences out."""
