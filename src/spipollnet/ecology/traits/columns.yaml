trait_effects:
  trait: The insects' trait.
  level: Its level, if it is a category.
  response: What the trait may go with. That is the trend, experience, a covariate or a trait of the plants.
  effect: The difference in that response, in log odds, between insects that differ by the trait_contrast and are alike in other traits. It is an association.
  response_level: The level of the covariate or plant trait, if it is a category.
  trait_contrast: The difference in the trait that the effect is for.
  label: The response's name in words.
  contrast: The difference that the response is to, such as one year.
  kind: The kind of finding that the response is, which decides the checks that it must pass.
  insects: The number of insect taxa behind the effect.
  caution: Why this response is hard to tell from others, or from the observers.
  clear: Whether the effect is called. Its interval must exclude zero, it must stand without any one insect, plant, observer, project or year, and it must be unlikely to be chance.
