countries:
  Norrland Isles:
    ALD: [Aldersund, Harbour Field, "Our home port, where the fish market opens before the first flight leaves."]
    ALN: [Aldersund, North Point, "The quieter of the capital's two airports, close to the northern beaches."]
    BRV: [Brevik Sound, Lighthouse Road, "Sea stacks, puffin colonies and a ferry to every outer island."]
    FJL: [Fjellhavn, Glacier Valley, "A ski town in winter and a base for hut-to-hut walking in summer."]
    HOL: [Holmsey, Westray, "Low green fields, stone circles and very long June evenings."]
    SKV: [Skarvoy, Cliffside, "A whaling station turned arts colony, with the best chance of the aurora."]
  Verrane:
    MVR: [Montverre, International, "Boulevards, covered markets and more museums than a week allows."]
    MVC: [Montverre, City, "A short runway by the river, ten minutes from the financial quarter."]
    BEL: [Bellerive, Lakeside, "Paddle steamers and terraced vineyards along a deep blue lake."]
    CHT: [Chantelac, Les Saules, "A cathedral town known for its cheeses and its September music festival."]
    SAU: [Saint Aubrec, Cap Gris, "Oyster beds and a walled old town that the tide cuts off twice a day."]
    VAL: [Valdoré, Deux Ponts, "Lavender country, best seen by bicycle before the July harvest."]
  Ostmark Republic:
    KES: [Kesselburg, Central, "Trade fairs by day, and cellar jazz until the trams start again."]
    BRN: [Brennau, Waldfeld, "A spa town with hot springs, colonnades and forest trails."]
    DOR: [Dornstadt, Ostring, "Old foundries have become the galleries of a lively student city."]
    LIN: [Lindenfurt, Am Strom, "River cruises begin here, under a row of gabled warehouses."]
    TAL: [Talheim, Bergblick, "Cable cars climb from the main square to three thousand metres."]
    WEI: [Weissbruck, Nordheide, "Porcelain workshops and the region's oldest winter market."]
  Costa Lumena:
    PSL: [Porto Salino, Del Mar, "Salt pans, flamingos and grilled sardines on the quay."]
    ALV: [Alvéra, Costa Dorada, "Nine miles of sand, with a tiled old quarter just behind."]
    SMR: [San Marelo, La Vega, "Orange groves surround a city that dines at midnight."]
    SMT: [San Marelo, Torre Alta, "The hill airport, handy for the wine villages to the east."]
    CAL: [Calabrisa, Punta Sur, "Steady winds have made this the coast's capital of kitesurfing."]
    ISV: [Isla Verdana, El Faro, "A volcanic island of laurel forests and black beaches."]
  Tessaly:
    THR: [Theronia, Acropolis Plain, "Temples above, and roof-top cinemas below."]
    KAL: [Kalithos, Aegis Bay, "White lanes, windmills and boats to the smaller islands."]
    MYR: [Myrrhini, Olive Grove, "A slow harbour town at the foot of a long gorge."]
    PEL: [Pelagos, Seaview, "Clear water and old wrecks draw divers from April to November."]
    ORE: [Oreanna, Highfield, "Cliff-top monasteries and villages built of grey slate."]
    ZAK: [Zakora, Eastgate, "A bazaar city where two old caravan roads meet."]
  Carrow:
    DUN: [Dunmarrow, Kingsmoor, "A castle on a crag, and a month of theatre every August."]
    BAL: [Ballintray, Strand Road, "Links golf, surf schools and fiddle music most nights."]
    GLE: [Glenavock, Lochside, "Distilleries and deer forest at the end of a single-track line."]
    KIL: [Kilbrennock, Abbey Fields, "Bookshops outnumber pubs here, though only just."]
    PEN: [Penhallow, St Ewe, "Fishing coves and subtropical gardens on the mild south-west tip."]
    WYC: [Wyckham, Downs, "Colleges, punts and a botanic garden four centuries old."]
aircraft: [Halden H90, Halden H90 Neo, Corvin 200, Corvin 220]
lounges: [The Lookout, Tern Lounge, The Chart Room, Harbour Lounge, The Eyrie]
transfers:
  - Trains leave from under the terminal and reach the centre in {minutes} minutes.
  - The express bus meets every arrival and takes about {minutes} minutes to the centre.
  - Trams run to the old town until midnight. Allow {minutes} minutes.
  - There is no rail link. A taxi to the centre takes around {minutes} minutes.
earnings:
  - [Flight, Miles for a Skerry Air flight]
  - [Flight, Miles for a partner airline's flight]
  - [Hotel, Stay at a Larchmont hotel]
  - [Hotel, Stay at a Quayside Inn]
  - [Car hire, Rental with Roadwell]
  - [Shopping, Purchase at an airport shop]
  - [Shopping, Spending on the Skerry credit card]
  - [Spent, Lounge pass]
articles:
  Booking:
    Paying for a booking:
      - >-
        We take Vesta, Meridian and Corona cards, and add no fee for any of them. Your card is charged when you
        press the button on the payment page.
      - >-
        Seats, bags and changes that you add later go on the card that paid for the booking. Each appears as a line
        on your receipt.
    Names on tickets:
      - Give each traveller's name as it is printed in their passport. Middle names are not needed.
      - A ticket cannot be passed to someone else, and names cannot be changed online.
    Travel cover:
      - >-
        Travel cover pays for medical care abroad, lost baggage and a trip that illness cuts short.
        It is priced for each traveller.
      - It can be bought only while you book, and is not refunded if you cancel.
  Changes and refunds:
    Changing a flight:
      - Classic and Flex bookings can move to another flight on the same route. Light bookings cannot.
      - >-
        You pay your fare's change fee and any rise in the fare, for each traveller. If the new flight is cheaper,
        the difference is not returned. Seats and check-in do not carry over.
    Cancelling a booking:
      - >-
        You can cancel until the day before your first flight. The cancellation page shows what you would get back,
        on your card or as a voucher, before you confirm.
      - Only fares are refunded. Fees for bags, seats, changes and cover are not. A cancellation cannot be undone.
    Delays and compensation:
      - >-
        If your flight landed three hours late or more, each traveller is owed compensation.
        Open the booking and choose the claim link under that flight.
      - We pay to your card, or in Skerry Club miles, within ten working days.
  At the airport:
    Checking in online:
      - >-
        Check-in opens two days before your flight. Open your booking, choose who is travelling and confirm the
        safety declaration.
      - >-
        For a flight between two countries we first need each traveller's passport number, which you can add under
        their details.
    Special assistance:
      - We can meet you at the kerb, take you to the aircraft and stow a wheelchair at no charge.
      - Tell us what you need under the traveller's details in your booking, at least two days ahead if you can.
    Dangerous goods:
      - Fuel, fireworks, gas canisters and bleach may not travel in the cabin or the hold.
      - Carry spare lithium batteries and power banks in the cabin, with their contacts covered.
  About us:
    About Skerry Air:
      - >-
        Skerry Air began in 1961 with one seaplane and a contract to carry the island mail.
        Today we serve six countries from Aldersund, Montverre and Kesselburg.
      - Every airport on our network keeps the same time, so there are no time zones to allow for.
    Conditions of carriage:
      - >-
        Your ticket is a contract to carry you and your baggage between the airports named on it. Times may change,
        and we will write to the booking's email address if they do.
      - >-
        We may refuse to carry anyone who reaches the gate after it has closed, or who lacks the papers for their
        journey.
    Privacy:
      - We keep the details of a booking for seven years, and pass them to border agencies where the law requires it.
      - We send offers only to members who ask for them. You can change your mind under your preferences.
