# Parida et al. 2021, system 1. The paper gives no number of iterations.
engine: ibm2
options: {language: es, iterations: 5}
