"""What opal keeps on disk. Nothing stored is pickled or executed."""
