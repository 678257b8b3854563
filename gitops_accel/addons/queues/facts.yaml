title: Team queues
signs: [queues]
# Kueue admits nothing that its queue does not cover, so what is not shared out gets a quota that no job reaches.
# A cohort's quotas are summed in 64 bits, which sets how large it may be.
unmetered: [cpu, memory, ephemeral-storage]
unlimited: {cpu: "1000000", bytes: 16Pi, other: "1000000000000"}
