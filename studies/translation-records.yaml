about: best beside the AmericasNLP 2021 systems that did not train on dev.
task: translation
languages:
  [americas-aymara, americas-bribri, americas-ashaninka, americas-guarani, americas-wixarika,
   americas-nahuatl, americas-otomi, americas-shipibo, americas-raramuri, americas-quechua]
tables:
  test:
    title: Translation from Spanish, beside the records
    rows: [ibm2, best-parallel-only, best]
    published:
      # Quechua has none, since its training set is not public.
      americas-aymara:
        - {system: "The task's baseline", scores: {chrf: 15.7}}
        - {system: "Parida et al., best of five", scores: {chrf: 20.2, bleu: 0.03}}
        - {system: "Helsinki, with more data", scores: {chrf: 28.3}}
      americas-bribri:
        - {system: "The task's baseline", scores: {chrf: 6.8}}
        - {system: "Parida et al., best of five", scores: {chrf: 13.2, bleu: 1.09}}
        - {system: "Helsinki, with more data", scores: {chrf: 16.5}}
      americas-ashaninka:
        - {system: "The task's baseline", scores: {chrf: 10.2}}
        - {system: "Parida et al., best of five", scores: {chrf: 25.3, bleu: 0.01}}
        - {system: "Helsinki, with more data", scores: {chrf: 25.8}}
      americas-guarani:
        - {system: "The task's baseline", scores: {chrf: 19.3}}
        - {system: "Parida et al., best of five", scores: {chrf: 20.7, bleu: 1.9}}
        - {system: "Helsinki, with more data", scores: {chrf: 33.6}}
      americas-wixarika:
        - {system: "The task's baseline", scores: {chrf: 12.6}}
        - {system: "Parida et al., best of five", scores: {chrf: 21.4, bleu: 0.01}}
        - {system: "Helsinki, with more data", scores: {chrf: 30.4}}
      americas-nahuatl:
        - {system: "The task's baseline", scores: {chrf: 15.7}}
        - {system: "Parida et al., best of five", scores: {chrf: 21.8, bleu: 0.03}}
        - {system: "Helsinki, with more data", scores: {chrf: 26.6}}
      americas-otomi:
        - {system: "The task's baseline", scores: {chrf: 5.4}}
        - {system: "Parida et al., best of five", scores: {chrf: 11.8, bleu: 0.01}}
        - {system: "Helsinki, with more data", scores: {chrf: 14.7}}
      americas-shipibo:
        - {system: "The task's baseline", scores: {chrf: 12.1}}
        - {system: "Parida et al., best of five", scores: {chrf: 20.4, bleu: 0.06}}
        - {system: "Helsinki, with more data", scores: {chrf: 32.9}}
      americas-raramuri:
        - {system: "The task's baseline", scores: {chrf: 3.9}}
        - {system: "Parida et al., best of five", scores: {chrf: 15.5, bleu: 0.04}}
        - {system: "Helsinki, with more data", scores: {chrf: 18.4}}
