first_names: [Adaeze, Alba, Anders, Anouk, Bashir, Bettina, Caio, Celeste, Dagny, Dmitri, Eamon, Elif,
  Farida, Felix, Greta, Hamid, Hana, Idris, Imogen, Jonas, Juniper, Kaveh, Keiko, Lars, Leonor, Malik,
  Marit, Nadia, Niall, Odile, Oskar, Paloma, Priya, Quentin, Renzo, Rosalind, Sanjay, Sunniva, Tamsin,
  Teo, Ulla, Viktor, Wren, Ximena, Yusuf, Zofia]
last_names: [Abernethy, Achterberg, Balogun, Brandvold, Castellan, Corrigan, Delacroix, Drummond,
  Eskildsen, Fairweather, Falk, Galloway, Haldane, Hirano, Ibarra, Jankowski, Kallio, Kirkbride,
  Lindgren, Loxley, Marchetti, Mbeki, Nakagawa, Norcross, Okafor, Ostrander, Pellerin, Quintero,
  Rahmani, Rookwood, Sandoval, Szabo, Thackeray, Tiwari, Underhill, Vasquez, Wexford, Yilmaz, Zeller]
mail_hosts: [postbox.example, letterly.example, inkwell.example, fastnote.example]
password_words: [Compass, Harbour, Lantern, Meadow, Orchard, Pebble, Saffron, Thistle, Walnut, Zephyr]
card_networks: [Vesta, Meridian, Corona]
