"""Which names are one person, in any language: rules propose, and one step weighs the evidence and decides."""
