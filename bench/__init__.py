"""Times otherwords beside its peers. See docs/performance.md."""
