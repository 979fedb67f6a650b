# Public corpora, written as a config's languages are. Paths are in the download cache, and
# downloads.tsv gives each one's address, checksum and licence.
corpora:
  # Liu, Jimerson and Prud'hommeaux (2021), from Bardeau's "The Seneca Verb" (2007).
  liu-seneca:
    grammar:
      - {train: seneca/splits/train.1.tgt, dev: seneca/splits/dev.1.tgt, test: seneca/splits/test.1.tgt}
      - {train: seneca/splits/train.2.tgt, dev: seneca/splits/dev.2.tgt, test: seneca/splits/test.2.tgt}
      - {train: seneca/splits/train.3.tgt, dev: seneca/splits/dev.3.tgt, test: seneca/splits/test.3.tgt}
      - {train: seneca/splits/train.4.tgt, dev: seneca/splits/dev.4.tgt, test: seneca/splits/test.4.tgt}
      - {train: seneca/splits/train.5.tgt, dev: seneca/splits/dev.5.tgt, test: seneca/splits/test.5.tgt}
    monolingual: seneca/bible-words.txt
    related: [kann-mexicanero, kann-nahuatl, kann-wixarika, kann-yorem-nokki]

  # Kann, Mager, Meza-Ruiz and Schütze (2018). Yorem Nokki's test set is not public.
  kann-mexicanero:
    grammar:
      train: kann2018/mexicanero.train
      dev: kann2018/mexicanero.dev
      test: kann2018/mexicanero.test
  kann-nahuatl:
    grammar:
      train: kann2018/nahuatl.train
      dev: kann2018/nahuatl.dev
      test: kann2018/nahuatl.test
  kann-wixarika:
    grammar:
      train: kann2018/wixarika.train
      dev: kann2018/wixarika.dev
      test: kann2018/wixarika.test
  kann-yorem-nokki:
    grammar:
      train: kann2018/yorem-nokki.train
      dev: kann2018/yorem-nokki.dev

  # THUUMS, Tsinghua University's Uyghur segmentation corpus.
  thuums-uyghur:
    grammar:
      train: {source: uyghur/thuums/train.src, target: uyghur/thuums/train.trg}
      dev: {source: uyghur/thuums/dev.src, target: uyghur/thuums/dev.trg}
      test: {source: uyghur/thuums/test.src, target: uyghur/thuums/test.trg}

  # The SIGMORPHON 2023 shared task on interlinear glossing.
  sigmorphon-tsez:
    igt:
      train: sigmorphon2023/ddo.train.txt
      dev: sigmorphon2023/ddo.dev.txt
      test: sigmorphon2023/ddo.test.txt
  sigmorphon-gitksan:
    igt:
      train: sigmorphon2023/git.train.txt
      dev: sigmorphon2023/git.dev.txt
      test: sigmorphon2023/git.test.txt
  sigmorphon-lezgi:
    igt:
      train: sigmorphon2023/lez.train.txt
      dev: sigmorphon2023/lez.dev.txt
      test: sigmorphon2023/lez.test.txt
  sigmorphon-natugu:
    igt:
      train: sigmorphon2023/ntu.train.txt
      dev: sigmorphon2023/ntu.dev.txt
      test: sigmorphon2023/ntu.test.txt
  sigmorphon-uspanteko:
    igt:
      train: sigmorphon2023/usp.train.txt
      dev: sigmorphon2023/usp.dev.txt
      test: sigmorphon2023/usp.test.txt

  # FLEx projects with surface and underlying morphs.
  # Vatlongos, as distributed with Loiseau's R package interlineaR.
  flex-vatlongos:
    igt: field/flex/vatlongos.xml
  # Texts of the A'ingae Language Documentation Project.
  flex-aingae:
    igt:
      - field/flex/aingae/caza-y-pesca.flextext
      - field/flex/aingae/charapa.flextext
      - field/flex/aingae/escuela.flextext
      - field/flex/aingae/kuke-chiste.flextext

  # CoNLL-SIGMORPHON 2018, task 1, with 1,000 training examples; from UniMorph.
  conll-adyghe:
    paradigms:
      train: conll2018/adyghe.train.tsv
      dev: conll2018/adyghe.dev.tsv
      test: conll2018/adyghe.test.tsv
  conll-arabic:
    paradigms:
      train: conll2018/arabic.train.tsv
      dev: conll2018/arabic.dev.tsv
      test: conll2018/arabic.test.tsv
  conll-basque:
    paradigms:
      train: conll2018/basque.train.tsv
      dev: conll2018/basque.dev.tsv
      test: conll2018/basque.test.tsv
  conll-finnish:
    paradigms:
      train: conll2018/finnish.train.tsv
      dev: conll2018/finnish.dev.tsv
      test: conll2018/finnish.test.tsv
  conll-german:
    paradigms:
      train: conll2018/german.train.tsv
      dev: conll2018/german.dev.tsv
      test: conll2018/german.test.tsv
  conll-persian:
    paradigms:
      train: conll2018/persian.train.tsv
      dev: conll2018/persian.dev.tsv
      test: conll2018/persian.test.tsv
  conll-russian:
    paradigms:
      train: conll2018/russian.train.tsv
      dev: conll2018/russian.dev.tsv
      test: conll2018/russian.test.tsv
  conll-spanish:
    paradigms:
      train: conll2018/spanish.train.tsv
      dev: conll2018/spanish.dev.tsv
      test: conll2018/spanish.test.tsv
  conll-swahili:
    paradigms:
      train: conll2018/swahili.train.tsv
      dev: conll2018/swahili.dev.tsv
      test: conll2018/swahili.test.tsv
  conll-turkish:
    paradigms:
      train: conll2018/turkish.train.tsv
      dev: conll2018/turkish.dev.tsv
      test: conll2018/turkish.test.tsv

  # Moeller, Liu, Yang, Kann and Hulden (2020), IGT2P. Split 1 is cleaned, and split 2 noisy.
  igt2p-alas:
    paradigms:
      - {train: igt2p/btz.train-clean.tsv, dev: igt2p/btz.dev.tsv, test: igt2p/btz.test.tsv}
      - {train: igt2p/btz.train-noisy.tsv, dev: igt2p/btz.dev.tsv, test: igt2p/btz.test.tsv}
  igt2p-tsez:
    paradigms:
      - {train: igt2p/ddo.train-clean.tsv, dev: igt2p/ddo.dev.tsv, test: igt2p/ddo.test.tsv}
      - {train: igt2p/ddo.train-noisy.tsv, dev: igt2p/ddo.dev.tsv, test: igt2p/ddo.test.tsv}
  igt2p-lezgi:
    paradigms:
      - {train: igt2p/lez.train-clean.tsv, dev: igt2p/lez.dev.tsv, test: igt2p/lez.test.tsv}
      - {train: igt2p/lez.train-noisy.tsv, dev: igt2p/lez.dev.tsv, test: igt2p/lez.test.tsv}
  igt2p-manipuri:
    paradigms:
      - {train: igt2p/mni.train-clean.tsv, dev: igt2p/mni.dev.tsv, test: igt2p/mni.test.tsv}
      - {train: igt2p/mni.train-noisy.tsv, dev: igt2p/mni.dev.tsv, test: igt2p/mni.test.tsv}
  igt2p-natugu:
    paradigms:
      - {train: igt2p/ntu.train-clean.tsv, dev: igt2p/ntu.dev.tsv, test: igt2p/ntu.test.tsv}
      - {train: igt2p/ntu.train-noisy.tsv, dev: igt2p/ntu.dev.tsv, test: igt2p/ntu.test.tsv}

  # AmericasNLP 2021 (Mager et al.), from Spanish. The Bibles are not of the official data.
  americas-aymara:
    parallel:
      train: {source: americasnlp2021/aym/train.es, target: americasnlp2021/aym/train.aym}
      dev: {source: americasnlp2021/aym/dev.es, target: americasnlp2021/aym/dev.aym}
      test: {source: americasnlp2021/aym/test.es, target: americasnlp2021/aym/test.aym}
    related: &americas
      [americas-aymara, americas-bribri, americas-ashaninka, americas-guarani, americas-wixarika,
       americas-nahuatl, americas-otomi, americas-shipibo, americas-raramuri, americas-quechua]
  americas-bribri:
    parallel:
      train: {source: americasnlp2021/bzd/train.es, target: americasnlp2021/bzd/train.bzd}
      dev: {source: americasnlp2021/bzd/dev.es, target: americasnlp2021/bzd/dev.bzd}
      test: {source: americasnlp2021/bzd/test.es, target: americasnlp2021/bzd/test.bzd}
    bible: bibles/ebible/bzdNTpo.txt
    source_bible: bibles/ebible/spaRV1909.txt
    related: *americas
  americas-ashaninka:
    parallel:
      train: {source: americasnlp2021/cni/train.es, target: americasnlp2021/cni/train.cni}
      dev: {source: americasnlp2021/cni/dev.es, target: americasnlp2021/cni/dev.cni}
      test: {source: americasnlp2021/cni/test.es, target: americasnlp2021/cni/test.cni}
    bible: bibles/ebible/cniNT.txt
    source_bible: bibles/ebible/spaRV1909.txt
    related: *americas
  americas-guarani:
    parallel:
      train: {source: americasnlp2021/gn/train.es, target: americasnlp2021/gn/train.gn}
      dev: {source: americasnlp2021/gn/dev.es, target: americasnlp2021/gn/dev.gn}
      test: {source: americasnlp2021/gn/test.es, target: americasnlp2021/gn/test.gn}
    related: *americas
  americas-wixarika:
    parallel:
      train: {source: americasnlp2021/hch/train.es, target: americasnlp2021/hch/train.hch}
      dev: {source: americasnlp2021/hch/dev.es, target: americasnlp2021/hch/dev.hch}
      test: {source: americasnlp2021/hch/test.es, target: americasnlp2021/hch/test.hch}
    bible: bibles/ebible/hchNT.txt
    source_bible: bibles/ebible/spaRV1909.txt
    related: *americas
  americas-nahuatl:
    parallel:
      train: {source: americasnlp2021/nah/train.es, target: americasnlp2021/nah/train.nah}
      dev: {source: americasnlp2021/nah/dev.es, target: americasnlp2021/nah/dev.nah}
      test: {source: americasnlp2021/nah/test.es, target: americasnlp2021/nah/test.nah}
    bible: bibles/ces-xml/Nahuatl-NT.xml
    source_bible: bibles/ebible/spaRV1909.txt
    related: *americas
  americas-otomi:
    parallel:
      train: {source: americasnlp2021/oto/train.es, target: americasnlp2021/oto/train.oto}
      dev: {source: americasnlp2021/oto/dev.es, target: americasnlp2021/oto/dev.oto}
      test: {source: americasnlp2021/oto/test.es, target: americasnlp2021/oto/test.oto}
    related: *americas
  americas-shipibo:
    parallel:
      train: {source: americasnlp2021/shp/train.es, target: americasnlp2021/shp/train.shp}
      dev: {source: americasnlp2021/shp/dev.es, target: americasnlp2021/shp/dev.shp}
      test: {source: americasnlp2021/shp/test.es, target: americasnlp2021/shp/test.shp}
    bible: bibles/ebible/shpNTpo.txt
    source_bible: bibles/ebible/spaRV1909.txt
    related: *americas
  americas-raramuri:
    parallel:
      train: {source: americasnlp2021/tar/train.es, target: americasnlp2021/tar/train.tar}
      dev: {source: americasnlp2021/tar/dev.es, target: americasnlp2021/tar/dev.tar}
      test: {source: americasnlp2021/tar/test.es, target: americasnlp2021/tar/test.tar}
    related: *americas
  # Quechua's training set is not public: a dictionary and further sentences stand in.
  americas-quechua:
    parallel:
      train:
        - {source: americasnlp2021/quy/dict.es, target: americasnlp2021/quy/dict.quy}
        - americasnlp2021/quy/extra.tsv
      dev: {source: americasnlp2021/quy/dev.es, target: americasnlp2021/quy/dev.quy}
      test: {source: americasnlp2021/quy/test.es, target: americasnlp2021/quy/test.quy}
    related: *americas

  # Uyghur and Chinese: Tatoeba's sentences, NTREX's news (Federmann et al. 2022), and THUUMS.
  tatoeba-uyghur:
    parallel: {source: uyghur/tatoeba.zh, target: uyghur/tatoeba.ug}
    more_parallel: {source: uyghur/ntrex.zh, target: uyghur/ntrex.ug}
    grammar: {source: uyghur/thuums/train.src, target: uyghur/thuums/train.trg}
