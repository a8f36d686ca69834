"""Every place where some words stand."""
