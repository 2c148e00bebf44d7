"""How results read and look: number formats, sentences, charts, HTML and PDF."""
