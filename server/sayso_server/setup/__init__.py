"""Getting a machine ready for Sayso, and finding out why it is not."""
