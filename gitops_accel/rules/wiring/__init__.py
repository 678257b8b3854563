"""How Flux and Argo CD objects are tied to each other, and to what they deploy."""
