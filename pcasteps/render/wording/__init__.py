"""From the wording templates to an outline that suits every format."""
