"""The workbench: local pages that edit a casefile and show its memo. It does no statistics."""
