"""The version of opal. The package's own metadata is made from this line."""

__version__ = "0.1.0"
