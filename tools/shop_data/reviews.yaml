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
