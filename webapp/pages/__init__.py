"""One blueprint for each page. Addresses under `/api` answer in JSON, errors included."""
