"""Each puzzle's types, readers, writers, rule checker and random instances. Nothing here knows SAT."""
