towns:
  Aldersund: [A harbour capital of timber warehouses and morning fish markets., Old Wharf, Kingsgate, North Point]
  Montverre:
    - "Boulevards, covered markets and more museums than a week allows."
    - Opera Quarter
    - Left Bank
    - Les Tilleuls
  Kesselburg: [A trade-fair city with cellar jazz and very punctual trams., Altmarkt, Fairground, Westpark]
  Porto Salino: [Flamingos on the salt pans and sardines on the quay., Ribeira, Las Salinas, Playa Norte]
  Theronia: ["Temples on the hill, and roof-top cinemas below them.", Agora, Potters' Quarter, Pine Hill]
  Dunmarrow: ["A castle on a crag, with closes and stairways all round it.", Castle Rise, New Town, Kingsmoor]
  Bellerive: [Paddle steamers call at vineyards along a deep blue lake., Promenade, Vieux Port, Les Vignes]
  Brennau: [Hot springs and colonnades at the edge of the forest., Spa Gardens, Mill Lane, Waldfeld]
  Kalithos: ["White lanes, windmills and boats to the smaller islands.", Chora, Windmill Ridge, Aegis Bay]
  Fjellhavn: [Ski lifts in winter and long mountain walks in summer., Village Square, Lower Lifts, Glacier Valley]
  Penhallow: [Fishing coves and gardens that never see a frost., Harbourside, Chapel Hill, St Ewe]
  San Marelo: ["Orange trees shade a city that dines at midnight.", Catedral, Barrio Alto, La Vega]
  Wyckham: ["Colleges, punts and an old botanic garden.", College Row, Water Meadows, The Downs]
  Talheim: [Cable cars leave from the main square., Marktplatz, Sonnseite, Bergblick]
name_starts: [Amber, Birch, Blue, Bramble, Cedar, Copper, Crimson, Dove, Elm, Fern, Golden, Hazel, Heron,
  Ivory, Ivy, Juniper, Lark, Laurel, Linden, Maple, Otter, Pearl, Poppy, Rowan, Sage, Silver, Swallow, Willow]
name_ends: [Arch, Bank, Bridge, Brook, Corner, Court, Cross, Field, Garden, Gate, Green, Grove, Hill,
  Lantern, Mill, Park, Steps, Terrace, Tower, Well, Yard]
streets: [Market Street, Bell Lane, Station Road, Fountain Walk, Coopers Row, Orchard Way, Church Steps, Rope Walk]
kinds:
  Hotel:
    rate: 85
    suffixes: [Hotel, Hotel, Grand]
    openings:
      - A full-service hotel in {district}, with a front desk that never closes.
      - Once a merchant's house, this {district} hotel kept its staircase and little else.
      - A modern hotel on a corner in {district}, with triple glazing throughout.
    rooms:
      - [Single Room, 1, 1 single bed]
      - [Standard Double, 2, 1 double bed]
      - [Superior Twin, 2, 2 single beds]
      - [Junior Suite, 3, 1 king bed and a sofa bed]
      - [Family Suite, 4, 1 king bed and 2 single beds]
  Apartment:
    rate: 65
    suffixes: [Apartments, Lofts, Residences]
    openings:
      - Self-catering flats in a restored block in {district}, entered by keypad.
      - Bright apartments above a quiet courtyard in {district}.
      - A former print works in {district}, now divided into high-ceilinged flats.
    rooms:
      - [Compact Studio, 2, 1 double bed]
      - [Garden Studio, 2, 1 queen bed]
      - [One-Bedroom Flat, 3, 1 queen bed and a sofa bed]
      - [Two-Bedroom Flat, 4, 2 double beds]
      - [Penthouse, 6, 3 double beds]
  Guesthouse:
    rate: 50
    suffixes: [Guesthouse, House, Inn]
    openings:
      - The same family has run this {district} guesthouse for three generations.
      - A handful of rooms in a creeper-covered house in {district}.
      - The owners live downstairs in this {district} town house, and know every bus by heart.
    rooms:
      - [Box Room, 1, 1 single bed]
      - [Attic Double, 2, 1 double bed]
      - [Bay Window Double, 2, 1 king bed]
      - [Triple Room, 3, 3 single beds]
      - [Coach House, 4, 2 double beds]
  Cabin:
    rate: 58
    suffixes: [Cabins, Lodges, Retreat]
    openings:
      - Timber cabins set well apart in a walled orchard in {district}.
      - A cluster of larch-clad lodges in {district}, each with a porch.
      - Simple, warm cabins at the end of a private lane in {district}.
    rooms:
      - [Shepherd's Hut, 2, 1 small double bed]
      - [Studio Cabin, 2, 1 queen bed]
      - [Loft Cabin, 3, 1 double bed and 1 single bed]
      - [Family Lodge, 4, 1 double bed and 2 bunks]
      - [Long Lodge, 6, 2 double beds and 2 bunks]
amenities: {Free Wi-Fi: 0.85, Parking: 0.5, Pool: 0.3, Gym: 0.3, Sauna: 0.25, Kitchen: 0.4, Air conditioning: 0.5,
  Pets allowed: 0.4, Step-free access: 0.4, Laundry: 0.45}
features:
  - Rooms have wooden floors, blackout curtains and a proper desk.
  - There is a small library, and tea is laid out at four.
  - The roof terrace catches the evening sun.
  - Bicycles can be borrowed for the day.
  - Bathrooms were refitted last year, with walk-in showers.
  - Local painters' work hangs on every wall, and most of it is for sale.
surroundings:
  - A bakery and a late-night grocer are on the same street.
  - Buses to the station stop fifty metres away.
  - A footpath from the gate leads down to the water.
  - The Saturday market sets up just round the corner.
  - Several good restaurants are within a ten-minute walk.
parties: [Couple, Couple, Family, Solo, Business, Friends]
praise:
  - The bed was the most comfortable of our whole trip.
  - Staff remembered our names and booked us a table when everywhere was full.
  - Spotless, and exactly like the photographs.
  - Breakfast was generous, with warm bread and proper coffee.
  - We walked everywhere from here and never needed a taxi.
  - Very quiet at night, even with the window open.
  - Check-in took two minutes, although we arrived late.
  - A strong, hot shower and plenty of towels.
  - Lovely view in the morning. We kept putting off going out.
  - They looked after our luggage all day after we had checked out.
  - Good value for the area, and more space than we expected.
  - The host left a page of tips that beat any guidebook.
  - Fast internet and a decent chair, so I got my work done.
  - Thoughtful touches, such as umbrellas by the door.
  - Warm and snug on a very wet weekend.
  - Easy to find, with clear directions sent the day before.
gripes:
  - The walls are thin, and we heard the neighbours' alarm.
  - Hot water took several minutes to arrive.
  - The fees added at the end were a surprise.
  - There was nowhere to put a suitcase.
  - Deliveries start under the window at six.
  - The pillows were flat and there were no spares.
  - Nobody answered the phone when we were locked out.
  - Only one socket, and it was behind the bed.
  - The carpet in the corridor has seen better days.
  - The heating was either off or tropical.
  - Steep stairs with heavy bags.
  - The curtains let in the street light.
list_names: [Summer ideas, Anniversary, Work trips, With the kids, Someday, Long weekends]
welcomes:
  - Thank you for booking with us. Write here if there is anything that we can arrange.
  - We have your reservation, and look forward to meeting you.
  - Your room is confirmed. Do tell us if your plans change.
exchanges:
  - ["Could we leave our bags before check-in?", "Of course. There is a locked store by the entrance."]
  - ["Is there a hairdryer in the room?", "Yes, in the top drawer, and an iron on request."]
  - ["What is the best way from the station?", "The number 4 bus stops almost outside, every ten minutes."]
  - ["Can you recommend somewhere for dinner?", "Try the bistro on the corner, and book ahead at weekends."]
articles:
  Prices:
    What a price includes:
      - >-
        Search results show the nightly rate of the cheapest room that fits your party. The property's own fee and
        the town's tax are added when you book.
      - To compare whole stays, tick "Show total prices" among the filters, or open the price details of any room.
    How we order results:
      - >-
        Our picks are ordered by many things, including the commission that a property pays us.
        You can sort by price, guest score or distance instead.
      - A listing marked as an ad has paid for its place, and may not match your filters.
    Stay Protect:
      - Stay Protect pays for a replacement room if you cannot get into yours. It does not make a Saver rate refundable.
      - You can remove it from a reservation until the day before you arrive, and we return its price.
  Reservations:
    Cancelling a stay:
      - A Flexible rate can be cancelled free until three days before check-in. After that the first night is charged.
      - A Saver rate is charged in full whenever you cancel.
    Changing your dates:
      - >-
        Stays on a Flexible rate can move to any dates on which the same room is free. The new dates are charged at
        today's rate for them.
      - Saver rates cannot be moved.
    Writing a review:
      - After you check out you can review each stay once. Reviews cannot be edited.
      - A place's guest score also counts ratings that came with no text, so it can differ from the reviews shown.
  Your account:
    Hearthway Plus:
      - Plus members get late check-out where it is offered and a priority line to our team, for $12.99 a month.
      - A trial turns into a paid membership after 30 days. Memberships are managed from your account.
    Keeping your account safe:
      - We never ask for your password or card in a message, and neither should a host.
      - Sign in only on stays.example.
    Terms and privacy:
      - Your contract for a stay is with the property. Hearthway takes the payment on its behalf.
      - Unless you opt out under privacy in your account, we may send you offers and share your searches with partners.
