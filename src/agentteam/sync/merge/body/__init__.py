"""Merging the Markdown body of a file. Start reading at `merge.merge_markdown`.

`blocks` cuts each version into units. `align` finds what became of each unit, and `order` puts
them all in one order. `merge` picks the text of each, and `render` writes Markdown again.
"""
