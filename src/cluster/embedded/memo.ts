export { addTo, entryOf, oncePer } from '../../kube/maps.js';
