"""All that the pages may import from the core, beside `base` and `evaluation`, in a group for each purpose."""
