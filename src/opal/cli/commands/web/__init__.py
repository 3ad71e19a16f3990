"""`opal export`, and the page that it writes. The modules named `page_*` run in the browser."""
