# What the shop sells. `price` (dollars) and `grams` are ranges; `spec` is a name, a unit and a range.
series: [
  Alder, Arden, Aspen, Atlas, Aurora, Basalt, Beacon, Bramble, Breeze, Cairn, Canyon, Cedar, Cinder,
  Comet, Cove, Crest, Dale, Delta, Drift, Dune, Ember, Fable, Fern, Fjord, Flint, Glade, Grove, Halo,
  Harbour, Haven, Heath, Heron, Isle, Juniper, Kestrel, Lagoon, Lark, Linden, Meadow, Mesa, Nimbus,
  Nova, Onyx, Orbit, Pebble, Pike, Quarry, Reed, Ridge, Rowan, Sable, Sierra, Solstice, Sparrow,
  Summit, Thistle, Tide, Tundra, Vale, Willow]
colours: [Black, White, Navy, Charcoal, Olive, Sand, Red, Teal, Mustard, Plum]
sizes:
  garment: [XS, S, M, L, XL, XXL]
  shoe: ["6", "7", "8", "9", "10", "11", "12"]
  bed: [Twin, Full, Queen, King]
  pet: [Small, Medium, Large, Extra large]
closing:
  - It comes in plastic-free packaging.
  - Spare parts and advice are available from the maker.
  - Each one is checked before it leaves the warehouse.
  - A care guide is included in the box.
  - This is the updated version of a long-running design.
  - It also makes a dependable gift.

departments:
  - name: Electronics
    blurb: Sound, screens and power for home and the road.
    return_days: 30
    brands: [Norvane, Quillon, Zentara, Ohmwick, Pellucor, Vextro]
    praise: [Pairing took seconds., The controls are easy to find by touch., It runs cool all day.]
    gripes: [The indicator light is far too bright., It dropped the connection twice., The cable is too short.]
    categories:
      - name: Headphones
        nouns: [Over-Ear Headphones, On-Ear Headphones, Earbuds]
        features: [Wireless, Noise-Cancelling, Studio, Travel, Sport]
        materials: [Aluminium, Recycled plastic, Polycarbonate]
        price: [18, 320]
        grams: [45, 340]
        spec: [Battery life, hours, 8, 70]
        colours: true
        points:
          - Soft cushions keep long listening comfortable.
          - Two microphones keep calls clear in wind.
          - A ten-minute charge lasts a commute.
      - name: Speakers
        nouns: [Bluetooth Speaker, Smart Speaker, Soundbar]
        features: [Compact, Stereo, Deep-Bass, Multi-Room, Splashproof]
        materials: [Aluminium, Woven fabric, Walnut veneer]
        price: [22, 380]
        grams: [300, 3800]
        spec: [Output, watts, 8, 120]
        points: [A passive radiator fills out the low notes., Two of them link as a stereo pair.,
          It remembers the last eight devices.]
      - name: Monitors
        nouns: [Monitor, Gaming Monitor, Desktop Display]
        features: [4K, Curved, Ultrawide, Frameless, Low-Glare]
        materials: [Aluminium, Recycled plastic, Steel]
        price: [85, 690]
        grams: [2800, 8900]
        spec: [Brightness, nits, 220, 600]
        points: ["The stand tilts, swivels and rises.", One cable carries both picture and power.,
          Colour is calibrated at the factory.]
      - name: Keyboards
        nouns: [Keyboard, Mechanical Keyboard, Keyboard and Mouse Set]
        features: [Wireless, Backlit, Quiet, Low-Profile, Ergonomic]
        materials: [Aluminium, ABS plastic, Recycled plastic]
        price: [17, 180]
        grams: [380, 1300]
        spec: [Key life, million presses, 10, 90]
        colours: true
        points:
          - It switches between three computers with one key.
          - The legends are moulded in and cannot wear off.
          - Rubber feet set two typing angles.
      - name: Power Banks
        nouns: [Power Bank, Portable Charger, Battery Pack]
        features: [Fast-Charge, Slim, Magnetic, Rugged, Dual-Port]
        materials: [Aluminium, Polycarbonate, Silicone]
        price: [14, 130]
        grams: [120, 620]
        spec: [Capacity, watt-hours, 18, 99]
        points: [It is allowed in cabin baggage., A small display shows what is left.,
          It charges a phone while it charges itself.]

  - name: Kitchen
    blurb: Pans, knives and small appliances that earn their shelf.
    return_days: 30
    brands: [Brassica Lane, Ferrowell, Okonne, Tamsworth, Culvero, Hearthling]
    praise: [It cleans up in a moment., It has been used every day since., The handle is well shaped.]
    gripes: [It stains easily., It takes more counter space than I expected., The finish scratched in a week.]
    categories:
      - name: Kettles
        nouns: [Electric Kettle, Gooseneck Kettle, Jug Kettle]
        features: [Rapid-Boil, Quiet, Keep-Warm, Cordless, Variable-Heat]
        materials: [Stainless steel, Glass, Enamelled steel]
        price: [16, 140]
        grams: [700, 1700]
        spec: [Power, watts, 1000, 1800]
        points: [The spout pours without dripping., It switches off if it runs dry.,
          The scale filter lifts out for rinsing.]
      - name: Coffee Makers
        nouns: [Drip Coffee Maker, Espresso Machine, Bean-to-Cup Brewer]
        features: [Programmable, Compact, Thermal, Barista, One-Touch]
        materials: [Stainless steel, Aluminium, Recycled plastic]
        price: [34, 560]
        grams: [1800, 9500]
        spec: [Water tank, fl oz, 24, 96]
        points: [It is ready to brew in under a minute., The drip tray goes in the dishwasher.,
          A light tells you when to descale.]
      - name: Cookware
        nouns: [Frying Pan, Saucepan, Casserole]
        features: [Non-Stick, Induction, Oven-Safe, Heavy-Base, Lidded]
        materials: [Cast iron, Stainless steel, Anodised aluminium]
        price: [15, 220]
        grams: [600, 4800]
        spec: [Diameter, cm, 16, 34]
        colours: true
        points: [The thick base spreads heat evenly., The riveted handle stays cool on the hob.,
          A rolled rim makes for clean pouring.]
      - name: Knives
        nouns: [Chef's Knife, Santoku Knife, Bread Knife]
        features: [Forged, Full-Tang, Hammered, Lightweight, Classic]
        materials: [Carbon steel, Stainless steel, Layered steel]
        price: [13, 190]
        grams: [110, 320]
        spec: [Blade length, mm, 140, 260]
        points: [The edge is ground by hand., It balances at the bolster., A blade guard is included.]
      - name: Blenders
        nouns: [Blender, Hand Blender, Smoothie Maker]
        features: [High-Speed, Compact, Quiet, Cordless, Five-Speed]
        materials: [Stainless steel, Glass, Polycarbonate]
        price: [21, 340]
        grams: [700, 5200]
        spec: [Power, watts, 250, 1500]
        points: [It crushes ice without stalling., The blades unscrew for washing., A pulse button gives fine control.]

  - name: Home & Living
    blurb: Light, warmth and clean floors, room by room.
    return_days: 45
    brands: [Wrenhollow, Casamira, Lumenby, Dovecote Mill, Sorrelle, Nookwright]
    praise: [It suits the room well., It looks better than in the pictures., Guests keep asking about it.]
    gripes: [There was a chemical smell at first., It looks cheaper up close., It is smaller than it seems.]
    categories:
      - name: Lamps
        nouns: [Table Lamp, Floor Lamp, Reading Lamp]
        features: [Dimmable, Adjustable, Touch, Arched, Warm-White]
        materials: [Brass, Oak, Powder-coated steel]
        price: [17, 260]
        grams: [600, 6500]
        spec: [Light output, lumens, 300, 1600]
        points: [A weighted base keeps it steady., The bulb is included and can be replaced.,
          The braided cord is two metres long.]
      - name: Bedding
        nouns: [Sheet Set, Duvet Cover, Quilt]
        features: [Stonewashed, Brushed, Striped, Cooling, Hotel]
        materials: [Cotton percale, Linen, Bamboo viscose]
        price: [23, 240]
        grams: [900, 3200]
        spec: [Thread count, per square inch, 180, 800]
        sizes: bed
        colours: true
        points: [It softens with every wash., Labels mark the long and short sides., The seams are double stitched.]
      - name: Towels
        nouns: [Bath Towel, Bath Sheet, Hand Towel Set]
        features: [Waffle, Plush, Quick-Dry, Ribbed, Spa]
        materials: [Organic cotton, Linen, Bamboo viscose]
        price: [11, 85]
        grams: [250, 1200]
        spec: [Fabric weight, gsm, 350, 800]
        colours: true
        points: [A woven loop hangs it from any hook., It sheds very little lint., The dye holds through hot washes.]
      - name: Vacuum Cleaners
        nouns: [Stick Vacuum, Robot Vacuum, Handheld Vacuum]
        features: [Cordless, Bagless, Pet-Hair, Quiet, Lightweight]
        materials: [ABS plastic, Aluminium, Polycarbonate]
        price: [38, 590]
        grams: [900, 4600]
        spec: [Run time, minutes, 18, 140]
        points:
          - The filter can be washed and used again.
          - The bin empties with one hand.
          - It moves from boards to carpet without a pause.
      - name: Fans
        nouns: [Tower Fan, Desk Fan, Pedestal Fan]
        features: [Oscillating, Quiet, Remote-Control, Three-Speed, Retro]
        materials: [Steel, ABS plastic, Chrome]
        price: [19, 210]
        grams: [900, 6200]
        spec: [Airflow, cfm, 200, 1400]
        points: [A night mode turns off its lights., The grille unclips for dusting.,
          Its timer runs for up to eight hours.]

  - name: Clothing
    blurb: Everyday layers and shoes, made to be worn out slowly.
    return_days: 60
    brands: [Marrow & Finch, Kelderby, Anselmo Row, Tweedle Bay, Orlavie, Stitchford]
    praise: [The fit is true to size., It washes well., It is comfortable from morning to night.]
    gripes: [It runs small., A seam came loose., The colour faded quickly.]
    categories:
      - name: T-Shirts
        nouns: [Crew T-Shirt, V-Neck T-Shirt, Long-Sleeve Tee]
        features: [Relaxed, Slim-Fit, Heavyweight, Pocket, Everyday]
        materials: [Organic cotton, Cotton jersey, Linen blend]
        price: [9, 58]
        grams: [110, 290]
        spec: [Fabric weight, gsm, 130, 260]
        sizes: garment
        colours: true
        points: [It is pre-washed so that it keeps its size., The collar is taped to hold its shape.,
          "The label is printed, so nothing scratches."]
      - name: Sweaters
        nouns: [Crew Sweater, Cardigan, Roll-Neck Sweater]
        features: [Cable-Knit, Ribbed, Chunky, Fine-Knit, Oversized]
        materials: [Merino wool, Lambswool, Cotton blend]
        price: [24, 170]
        grams: [260, 820]
        spec: [Back length, cm, 56, 76]
        sizes: garment
        colours: true
        points: [Ribbed cuffs keep the draught out., The yarn resists pilling., It layers well over a shirt.]
      - name: Jackets
        nouns: [Rain Jacket, Parka, Puffer Jacket]
        features: [Hooded, Packable, Insulated, Lightweight, Three-Layer]
        materials: [Recycled nylon, Waxed cotton, Polyester ripstop]
        price: [42, 360]
        grams: [280, 1500]
        spec: [Water resistance, mm, 3000, 20000]
        sizes: garment
        colours: true
        points: [Every seam is taped., An inside pocket fits a large phone., The hem adjusts with one hand.]
      - name: Sneakers
        nouns: [Sneakers, Running Shoes, Trail Shoes]
        features: [Cushioned, Low-Top, Breathable, Wide-Fit, Slip-Resistant]
        materials: [Knit mesh, Suede, Canvas]
        price: [32, 190]
        grams: [380, 820]
        spec: [Sole height, mm, 14, 40]
        sizes: shoe
        colours: true
        points: [The insoles lift out., A padded heel prevents rubbing., The rubber outsole grips wet pavement.]
      - name: Backpacks
        nouns: [Backpack, Daypack, Laptop Rucksack]
        features: [Roll-Top, Commuter, Water-Resistant, Carry-On, Minimal]
        materials: [Recycled nylon, Waxed canvas, Polyester ripstop]
        price: [22, 185]
        grams: [380, 1400]
        spec: [Volume, litres, 12, 42]
        colours: true
        points: [The padded back lets air through., A hidden pocket holds a passport.,
          It stands up by itself when empty.]

  - name: Outdoors
    blurb: Gear for camps, trails, rides and the living-room floor.
    return_days: 45
    brands: [Torrback, Skarnfell, Pinemarten, Altavento, Ruckley, Highmoss]
    praise: [It survived a very wet weekend., It packs down small., It is lighter than my old one.]
    gripes: [It is heavier than it looks., The storage bag tore., It did not cope with the cold.]
    categories:
      - name: Tents
        nouns: [Dome Tent, Tunnel Tent, Backpacking Tent]
        features: [Two-Person, Family, Ultralight, Quick-Pitch, Four-Season]
        materials: [Polyester ripstop, Silicone nylon, Polycotton]
        price: [48, 620]
        grams: [1100, 8800]
        spec: [Floor area, square feet, 24, 110]
        points: [Colour-coded poles make pitching simple., The porch keeps boots out of the rain.,
          High vents cut condensation.]
      - name: Sleeping Bags
        nouns: [Sleeping Bag, Mummy Bag, Camping Quilt]
        features: [Three-Season, Winter, Compact, Extra-Long, Summer]
        materials: [Duck down, Recycled fibre, Hollow fibre]
        price: [28, 390]
        grams: [550, 2300]
        spec: [Packed volume, litres, 4, 24]
        points: [The zip is guarded against snags., A compression sack is included., Extra filling warms the feet.]
      - name: Water Bottles
        nouns: [Water Bottle, Flask, Travel Mug]
        features: [Insulated, Wide-Mouth, Leakproof, Flip-Top, Slim]
        materials: [Stainless steel, Aluminium, Titanium]
        price: [9, 62]
        grams: [110, 520]
        spec: [Capacity, fl oz, 12, 48]
        colours: true
        points: [It fits a car's cup holder., The lid comes apart for cleaning., It leaves no taste behind.]
      - name: Yoga Mats
        nouns: [Yoga Mat, Exercise Mat, Pilates Mat]
        features: [Non-Slip, Extra-Thick, Travel, Reversible, Studio]
        materials: [Natural rubber, Cork, Recycled foam]
        price: [15, 125]
        grams: [700, 3100]
        spec: [Length, cm, 170, 215]
        colours: true
        points: [It lies flat as soon as it is unrolled., Faint lines help with alignment.,
          A carrying strap is included.]
      - name: Flashlights
        nouns: [Flashlight, Headlamp, Camping Lantern]
        features: [Rechargeable, Waterproof, Pocket, Long-Range, Red-Light]
        materials: [Aluminium, Polycarbonate, Rubberised plastic]
        price: [10, 135]
        grams: [55, 640]
        spec: [Light output, lumens, 120, 2200]
        points: [A lock stops it switching on in a bag., It remembers the last brightness.,
          The button works with gloves on.]

  - name: Tools & Garden
    blurb: For the workshop, the shed and everything that grows.
    return_days: 30
    brands: [Grindlow, Hafton Forge, Torqwell, Mossgate, Bexhammer, Irongall]
    praise: [It made short work of the job., It feels solid in the hand., It has lived outside with no rust.]
    gripes: [The grip gave me a blister., A screw was missing., It struggles with heavier work.]
    categories:
      - name: Drills
        nouns: [Drill Driver, Hammer Drill, Impact Driver]
        features: [Cordless, Brushless, Compact, Two-Speed, Heavy-Duty]
        materials: [Glass-filled nylon, Magnesium, ABS plastic]
        price: [36, 310]
        grams: [900, 2600]
        spec: [Torque, Nm, 25, 180]
        points: [A work light comes on with the trigger., The battery and charger are included.,
          The chuck tightens without a key.]
      - name: Tool Sets
        nouns: [Socket Set, Screwdriver Set, Home Tool Kit]
        features: [Metric, Magnetic, Professional, Compact, Ratcheting]
        materials: [Chrome vanadium, Carbon steel, Alloy steel]
        price: [14, 240]
        grams: [450, 7800]
        spec: [Contents, pieces, 12, 160]
        points: [Every piece has its place in the case., Sizes are stamped large enough to read.,
          The tips are hardened against wear.]
      - name: Garden Hoses
        nouns: [Garden Hose, Hose Reel, Soaker Hose]
        features: [Kink-Free, Expandable, Heavy-Duty, Lightweight, Frost-Proof]
        materials: [Rubber, Reinforced vinyl, Polyurethane]
        price: [16, 150]
        grams: [900, 8200]
        spec: [Length, feet, 25, 150]
        points: [The brass fittings do not leak., It stays supple in cold weather., It fits any standard outdoor tap.]
      - name: Pruners
        nouns: [Pruning Shears, Loppers, Hedge Shears]
        features: [Bypass, Geared, Soft-Grip, Ratchet, Long-Reach]
        materials: [Carbon steel, Stainless steel, Coated steel]
        price: [11, 110]
        grams: [180, 1600]
        spec: [Cutting capacity, mm, 15, 50]
        points: [A sap groove keeps the blades from sticking., The blade can be sharpened or replaced.,
          The catch works with either hand.]
      - name: Planters
        nouns: [Planter, Window Box, Hanging Pot]
        features: [Self-Watering, Fluted, Frost-Proof, Tall, Glazed]
        materials: [Terracotta, Stoneware, Fibre clay]
        price: [10, 140]
        grams: [500, 9200]
        spec: [Volume, litres, 3, 60]
        colours: true
        points: [A plug closes the drain for use indoors., The matching saucer is included.,
          No two finishes are quite alike.]

  - name: Toys & Games
    blurb: Things to build, solve and argue over at the table.
    return_days: 30
    brands: [Pipwhistle, Tumblewick, Jollyrook, Kazoodle, Meeplestone, Little Orrery]
    praise: [It kept the children busy for hours., The whole family joins in., The parts are nicely made.]
    gripes: [The novelty wore off in a day., The instructions are confusing., The box arrived crushed.]
    categories:
      - name: Board Games
        nouns: [Board Game, Card Game, Dice Game]
        features: [Strategy, Family, Cooperative, Party, Two-Player]
        materials: [Cardboard, Beech and card, Recycled board]
        price: [10, 95]
        grams: [200, 2600]
        spec: [Playing time, minutes, 15, 150]
        points: [The rules take five minutes to teach., No two games play out alike., A tray keeps everything sorted.]
      - name: Puzzles
        nouns: [Jigsaw Puzzle, Panorama Puzzle, Floor Puzzle]
        features: [Landscape, Botanical, Night-Sky, Map, Wildlife]
        materials: [Recycled board, Birch plywood, Linen-finish card]
        price: [9, 64]
        grams: [300, 1500]
        spec: [Contents, pieces, 100, 2000]
        points: [Every piece has its own shape., The matt surface does not glare., A full-size poster is in the box.]
      - name: Building Sets
        nouns: [Building Set, Marble Run, Construction Kit]
        features: [Magnetic, Motorised, Junior, Deluxe, Starter]
        materials: [ABS plastic, Beech, Plant-based plastic]
        price: [14, 210]
        grams: [300, 3400]
        spec: [Contents, pieces, 40, 900]
        points: [The booklet shows twelve models., It combines with the other sets in the range.,
          The box doubles as storage.]
      - name: Soft Toys
        nouns: [Plush Bear, Plush Rabbit, Plush Otter]
        features: [Cuddly, Giant, Weighted, Washable, Bedtime]
        materials: [Recycled plush, Organic cotton, Corduroy]
        price: [9, 78]
        grams: [120, 1500]
        spec: [Height, cm, 18, 80]
        colours: true
        points: [The eyes are embroidered., It can go in the washing machine., It sits up without help.]
      - name: Remote Control
        nouns: [RC Car, RC Boat, Mini Drone]
        features: [Stunt, Racing, Beginner, High-Speed, Light-Up]
        materials: [ABS plastic, Nylon, Polycarbonate]
        price: [21, 260]
        grams: [90, 2200]
        spec: [Range, metres, 20, 300]
        points: [Two batteries are included., A slow mode helps while learning.,
          Several can run at once without interference.]

  - name: Pets
    blurb: Beds, bowls and walks for the rest of the household.
    return_days: 21
    brands: [Wagstone, Purrington Row, Houndly, Snoutfit, Burrowby, Tailmere]
    praise: [Our pet took to it at once., It wipes clean., It has stood up to claws so far.]
    gripes: [Our pet ignores it., It traps a lot of hair., It was chewed through in a month.]
    categories:
      - name: Pet Beds
        nouns: [Dog Bed, Cat Bed, Crate Mattress]
        features: [Orthopaedic, Bolster, Washable, Calming, Cooling]
        materials: [Memory foam, Recycled fleece, Canvas]
        price: [18, 190]
        grams: [600, 4800]
        spec: [Padding depth, mm, 40, 160]
        sizes: pet
        colours: true
        points: [The cover unzips for washing., The base does not slide on tiles., A liner keeps the filling dry.]
      - name: Leashes
        nouns: [Dog Leash, Training Lead, Retractable Leash]
        features: [Reflective, Padded, Hands-Free, Heavy-Duty, Waterproof]
        materials: [Nylon webbing, Climbing rope, Coated polyester]
        price: [9, 66]
        grams: [90, 480]
        spec: [Length, feet, 4, 26]
        colours: true
        points: [The clip swivels to prevent tangles., A ring by the handle carries bags.,
          It dries quickly after a swim.]
      - name: Feeders
        nouns: [Pet Feeder, Pet Fountain, Food Dispenser]
        features: [Automatic, Quiet, Raised, Twin-Bowl, Non-Tip]
        materials: [Stainless steel, Ceramic, Recycled plastic]
        price: [13, 160]
        grams: [450, 2900]
        spec: [Capacity, fl oz, 40, 200]
        points: [The bowl goes in the dishwasher., The lid locks against clever paws., A window shows when to refill.]
      - name: Cat Trees
        nouns: [Cat Tree, Scratching Post, Cat Tower]
        features: [Multi-Level, Corner, Modern, Tall, Hammock]
        materials: [Sisal and pine, Sisal and plush, Birch plywood]
        price: [23, 280]
        grams: [2800, 19000]
        spec: [Height, cm, 55, 190]
        points: [A wall strap is included., Worn posts can be replaced singly., It goes together with one hex key.]
      - name: Aquariums
        nouns: [Aquarium, Fish Tank Kit, Nano Tank]
        features: [Rimless, LED, Starter, Curved, Planted]
        materials: [Glass, Low-iron glass, Acrylic]
        price: [32, 420]
        grams: [2200, 21000]
        spec: [Volume, litres, 15, 180]
        points: [The filter hides behind the back wall., The light follows a day and night cycle.,
          A hatch in the lid makes feeding easy.]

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

reviews:
  # A review is an opening, a remark from its department, and an ending.
  pleased:
    titles: [Just what I wanted, Very happy, Worth the money, Better than expected, Would buy again,
             Does the job well, A good find, No complaints, Well made, Pleasant surprise]
    openings:
      - I have had this for a few months now.
      - Bought this after a lot of comparing.
      - This replaced one that cost twice as much.
      - It arrived a day early and well packed.
      - I got this as a present and then ordered my own.
      - I was unsure at this price, but need not have been.
    endings: [Recommended., I would choose it again., Good value., Nothing to fault so far., I have told my friends.]
  mixed:
    titles: [Fine for the price, Decent but not great, Mixed feelings, It will do, Middle of the road, Nearly there]
    openings:
      - It does what it says, more or less.
      - There is a good product in here somewhere.
      - My first impression was good.
      - I have used it on and off for a month.
    endings: [Wait for a sale., I will keep it for now., Acceptable overall., I might try another brand next time.]
  unhappy:
    titles: [Disappointing, Not for me, Sent it back, Expected more, Poor quality, Look elsewhere]
    openings:
      - I wanted to like this.
      - The good reviews surprise me.
      - This is my second one, and no better than the first.
      - Delivery was quick, which is the best I can say.
    endings: [I asked for a refund., Not worth the money., I would not buy it again., Back to my old one.]

help:
  - title: Cancelling an order
    paragraphs:
      - You can cancel an order while its status is Processing. Open it under Orders and choose Cancel order.
      - Once an order has shipped it cannot be stopped. Wait for it to arrive, and then return what you do not want.
      - Your card is refunded within five working days.
  - title: Tracking a parcel
    paragraphs:
      - Every order gets a tracking number when it leaves our warehouse. You will find it on the order's page.
      - An order that is still Processing has no tracking number yet.
  - title: Paying for your order
    paragraphs:
      - We take Corvid, Meridia and Unipay cards. Prices include sales tax.
      - Your card is charged when you place the order. You can save several cards and choose one at checkout.
  - title: Using a coupon
    paragraphs:
      - Enter the code in your cart, before you go to checkout. An order can use one coupon.
      - >-
        A coupon for one department takes its discount off that department's items only. Current codes are on the
        Offers page.
  - title: Warranties
    paragraphs:
      - The length of a product's warranty is given with its specifications, and runs from the day of delivery.
      - >-
        It covers faults in materials and manufacture, but not wear or accidents. Contact us with your order number
        to claim.
  - title: Your account and privacy
    paragraphs:
      - We keep your name, addresses and orders so that we can deliver to you. We never sell them.
      - You can change your details, your password and your newsletter choice under Account.
  - title: About Tallowby
    paragraphs:
      - Tallowby began as a hardware counter in Kettlebrook and now ships from three warehouses.
      - We stock a few makers in each department and stay with them for years.
  - title: Terms of sale
    paragraphs:
      - A contract is made when we confirm your order. Goods remain ours until they are paid for.
      - If a price is plainly wrong we may cancel the order and refund you in full.
