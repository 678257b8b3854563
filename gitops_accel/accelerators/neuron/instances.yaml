# Sources are in facts.yaml. `counts` are the only device counts that the scheduler extension gives a container.
inf1.xlarge: {devices: 1, cores: 4}
inf1.2xlarge: {devices: 1, cores: 4}
inf1.6xlarge: {devices: 4, cores: 16}
inf1.24xlarge: {devices: 16, cores: 64}
inf2.xlarge: {devices: 1, cores: 2}
inf2.8xlarge: {devices: 1, cores: 2}
inf2.24xlarge: {devices: 6, cores: 12}
inf2.48xlarge: {devices: 12, cores: 24}
trn1.2xlarge: {devices: 1, cores: 2}
trn1.32xlarge: {devices: 16, cores: 32, counts: [1, 4, 8, 16]}
trn1n.32xlarge: {devices: 16, cores: 32, counts: [1, 4, 8, 16]}
trn2.48xlarge: {devices: 16, remark: "it has 128 physical cores, and 64 logical ones by default"}
