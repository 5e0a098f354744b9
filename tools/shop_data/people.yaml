first_names: [
  Amara, Anders, Beatriz, Callum, Chiara, Dario, Delphine, Elias, Farah, Felix, Greta, Hana, Hugo,
  Imani, Ivo, Jonas, Keiko, Leila, Lucan, Maeve, Mateo, Nadia, Nikhil, Odile, Omar, Priya, Quentin,
  Rosa, Rune, Sana, Silas, Tamsin, Teo, Uma, Viktor, Wen, Ximena, Yara, Yusuf, Zofia]
last_names: [
  Abernethy, Achterberg, Balogun, Brandvold, Castellane, Cheung, Dalgaard, Esposito, Fairweather,
  Galloway, Haddad, Ilunga, Jessop, Kowalczyk, Lindgren, Maddox, Nakamura, Okafor, Pereira, Quill,
  Rahimi, Sandoval, Thackeray, Umarov, Valdez, Whitlock, Yilmaz, Zielinski]
mail_hosts: [mail.example, post.example, inbox.example]
password_words: [Amber, Badger, Candle, Domino, Falcon, Ginger, Jigsaw, Kayak, Lemon, Marble, Nutmeg,
                 Pepper, Rocket, Saffron, Tulip, Velvet, Walnut, Zebra]
streets: [
  Alder Court, Barley Lane, Chandler Street, Dovetail Road, Elmhurst Avenue, Foundry Way,
  Gannet Drive, Hawthorn Terrace, Ironbridge Road, Juniper Close, Kiln Street, Lantern Row,
  Millrace Avenue, Nettle Lane, Orchard Street, Pipit Way, Quince Road, Ropewalk Drive]
towns:
  California: [Santa Lorena, Point Marrow]
  Colorado: [Tolliver Springs, Aspen Fork]
  Georgia: [Pell Ferry, Marlowe Hill]
  Illinois: [Prairie Wick, Dunmoor]
  Maine: [Gull Haven, North Tarrow]
  New York: [Ellery Falls, Kettlebrook]
  Ohio: [Wexcombe, Lower Brandt]
  Oregon: [Fernhollow, Cape Ansel]
  Texas: [Mesquite Bend, San Telmo]
  Washington: [Port Ellery, Cedar Reach]
address_labels: [Work, Studio, Parents, Cabin]
card_networks: [Corvid, Meridia, Unipay]
