/** By planet number: ten each for the Federation, the Romulans, the Klingons and the Orions. */
// biome-ignore format: five a line
export const PLANET_NAMES: readonly string[] = [
  'Earth', 'Rigel', 'Canopus', 'Beta Crucis', 'Organia',
  'Deneb', 'Ceti Alpha V', 'Altair', 'Vega', 'Alpha Centauri',
  'Romulus', 'Eridani', 'Aldeberan', 'Regulus', 'Capella',
  'Tauri', 'Draconis', 'Sirius', 'Indi', 'Hydrae',
  'Klingus', 'Pliedes V', 'Andromeda', 'Lalande', 'Pollux',
  'Lyrae', 'Scorpii', 'Mira', 'Cygni', 'Castor',
  'Orion', 'Cassiopia', 'El Nath', 'Spica', 'Procyon',
  'Polaris', 'Arcturus', 'Ursae Majoris', 'Herculis', 'Antares',
];
