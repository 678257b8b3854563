"""Components, laid out as a tree for Flux, Argo CD or plain Helm."""
