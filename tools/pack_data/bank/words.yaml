first: [Amara, Boris, Carys, Dmitri, Elke, Fintan, Gaia, Henrik, Isolde, Joaquin, Katya, Lorcan, Maeve, Nikhil,
  Oona, Priya, Quentin, Renske, Stellan, Thea]
last: [Ashgrove, Birkett, Calloway, Dunleavy, Everhart, Falkner, Greenhalgh, Hollis, Iverson, Jardine, Kilbride,
  Loxley, Merriman, Northcott, Oyelaran, Prewitt]
streets: [Anchor Street, Bellfounder Row, Chandler Avenue, Dockside Drive, Estuary Road, Ferry Lane, Gull Terrace,
  Harbor View]
towns: [Port Ansel, Bexhaven, Cape Lorne, Dray Harbor, East Skerry, Fenwick Sound, Gullhaven, Holm Point,
  Inlet City, Jetty Falls, Keel Bay, Lanyard, Marlin Cove, North Quay, Oysterbed, Pilot Rock]
employers: [Bexhaven Schools, Keel Marine Works, Lanyard Logistics, Sound Health, Pilot Rock Press]
# Category: [least, most, merchants]
spending:
  Groceries: [14, 120, [Greenbasket Market, Corner Pantry, Hallam Foods]]
  Dining: [6, 70, [Blue Heron Cafe, Noodle Dock, Pier Nine Pizza, Crumb Bakery]]
  Transport: [3, 60, [Sound Ferries, Bayline Transit, Northstar Fuel]]
  Shopping: [9, 140, [Tackle and Twine, Paper Moon Books, Harbor Hardware, Juno Clothing]]
  Health: [8, 80, [Wellspring Pharmacy, Bayside Dental]]
  Leisure: [8, 55, [Lighthouse Cinema, Keel Bay Lanes]]
subscriptions: [Reelbox Video, Tunewell Music, Daily Sounding News, Cloudloft Storage, Stride Gym]
# Name: [least, most]
billers:
  Estuary Power: [60, 140]
  Clearwell Water: [25, 60]
  Skerry Mobile: [30, 70]
  Beacon Broadband: [40, 75]
  Safeharbor Insurance: [70, 160]
  Holm Point Gas: [30, 110]
  Quayside Parking: [35, 90]
  Bexhaven Waste: [18, 35]
currencies:
  Euro: 1.09
  Pound sterling: 1.28
  Swiss franc: 1.14
  Canadian dollar: 0.73
  Australian dollar: 0.66
  New Zealand dollar: 0.61
  Singapore dollar: 0.75
  Polish zloty: 0.25
letters:
  - - Your February statements are ready
    - "Statements for all of your accounts are now online. Open an account and choose Statements."
  - [Changes to our fees, "From April, a paper statement will cost $2.00. Online statements stay free."]
  - - We will never ask you to move money
    - >-
      Nobody from Harrowmere will ask for a one-time code, or tell you to move money to a safe account.
      If someone does, stop and call the number on your card.
help:
  - - When do I need a one-time code?
    - >-
      To add a payee, to change a payee's bank details or your own contact details, and to pay anyone more than
      $1,000. We text six digits to your mobile. Only the newest code works, and three wrong tries cancel the
      request.
  - - Can I undo a payment?
    - >-
      A payment dated today leaves at once and cannot be recalled. One with a later date can be changed or cancelled
      under Scheduled until that day.
  - - How much can I send?
    - >-
      Up to $5,000 in one payment, and never more than the account holds. Transfers between your own accounts have
      no limit but the balance.
  - - What is the name check?
    - >-
      When you add a payee we ask their bank whether the name fits the account. If it does not,
      check the details with the payee before you go on.
  - - I do not recognize a charge
    - >-
      Open the transaction and choose Dispute. You have 60 days from its date. If your card is missing,
      freeze it or report it under Cards.
  - - Freeze or report?
    - >-
      You can lift a freeze whenever you like. Reporting a card cancels it for good, and a new one arrives within
      five days.
  - - How do I pay my credit card?
    - >-
      Make a transfer to it from checking or savings. Pay the closing balance of the latest statement to avoid
      interest.
  - [Can I take money out of a certificate?, "Not before it matures. Choose a term that you can wait for."]
# What tasks have the policy write, or plant.
phrases:
  shop: [Anvil Cycles, Bramble Garden Center, Cobalt Electronics, Driftwood Furniture, Ember Kitchenware,
    Fathom Outdoor, Gable Paints, Hearth Pet Supply, Indigo Framing, Juniper Toys, Kestrel Optics, Loom Carpets]
  restaurant: [Saltgrass Grill, Osteria Vela, The Copper Oyster, Maple and Rye, Casa Faro, Golden Lantern]
  trade: [Alcott Roofing, Brightline Electrical, Cedar Tree Care, Dovetail Joinery, Evenflow Plumbing,
    Flagstone Paving, Goodwin Movers, Highpane Windows, Ironside Fencing, Keynote Piano Tuning]
  friend: [Anika Solberg, Bruno Tavares, Chiara Wolfe, Desmond Yoon, Esme Zeller, Florian Abbot, Gwen Baptiste,
    Hassan Cole, Ingrid Duarte, Jasper Ennis, Kira Fontaine, Leon Garrity]
  purpose: [Concert tickets, Birthday gift, Cabin weekend, Piano lessons, Dog sitting, Club dues, School trip,
    Garden work, Book order, Team dinner]
  nickname: [Rainy day, House fund, New car, Holiday pot, Wedding, College, Boat fund, Safety net]
  country: [Portugal, Japan, Canada, Mexico, Iceland, Italy, Kenya, Chile, Vietnam, Norway, Greece, Peru]
