# The AWS Neuron documentation 2.29.0: "Tutorial Docker Neuron OCI Hook Setup" and "Neuron Containers FAQ"
deviceVariables: [{name: AWS_NEURON_VISIBLE_DEVICES}]
devicePaths: [/dev/neuron*]
measures: [aws.amazon.com/neuroncore]
