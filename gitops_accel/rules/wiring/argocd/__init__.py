"""Rules for Argo CD Applications, ApplicationSets and AppProjects, and for what they deploy."""
