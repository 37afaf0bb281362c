"""The book's own Sphinx extension: what the site needs beyond its theme."""

from tools.site.extension import setup
