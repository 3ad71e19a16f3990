"""What opal keeps on disk. Nothing stored is executed, and only the pack cache is pickled."""
