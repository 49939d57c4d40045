// Generated from schemas/podwright.schema.json by `npm run generate:validators`. Do not edit.
// @ts-nocheck
import type { Validator } from '../../compile/schema-findings.js';
const schema31 = {"$schema":"https://json-schema.org/draft/2020-12/schema","title":"podwright.yaml","description":"The settings of a podwright project. Every key is optional, and a flag beats the key of the same meaning.","type":"object","additionalProperties":false,"properties":{"$schema":{"description":"Where an editor finds this schema.","type":"string"},"labels":{"description":"Labels for every generated object and pod. A workload's own labels override them.","type":"object","additionalProperties":{"type":"string"}},"annotations":{"description":"Annotations for every generated object and pod. A workload's own annotations override them.","type":"object","additionalProperties":{"type":"string"}},"namespace":{"description":"The namespace of generated objects.","type":"string","pattern":"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$","patternErrorMessage":"must be at most 63 lower-case letters, digits or \"-\", and start and end with a letter or digit"},"kubernetesVersion":{"description":"The Kubernetes release to check against. Quote it, since YAML reads a bare 1.30 as the number 1.3.","type":"string","pattern":"^v?1\\.\\d+([.+-].*)?$","patternErrorMessage":"must be a Kubernetes version, such as \"1.34\"","examples":["1.34"]},"featureGates":{"description":"Feature gates that the cluster sets differently from the release's defaults.","type":"object","additionalProperties":{"type":"boolean"}},"check":{"description":"Settings of the checks, which \"check\" and \"generate\" both run.","type":"object","additionalProperties":false,"properties":{"podSecurity":{"description":"The Pod Security level of namespaces that do not name their own.","enum":["privileged","baseline","restricted"]},"crds":{"description":"Files or folders of CustomResourceDefinitions, relative to the project.","type":"array","items":{"type":"string"}},"rules":{"description":"Silences or re-grades rules, by name.","type":"object","additionalProperties":{"enum":["off","note","warning","error"]}}}},"rehearse":{"description":"Settings of rehearsals.","type":"object","additionalProperties":false,"properties":{"minAvailable":{"description":"The fewest ready pods that each workload must keep: a number, or a share such as \"50%\".","type":["integer","string"],"minimum":0,"pattern":"^(100|[1-9]?\\d)%$","patternErrorMessage":"must be a number of pods, or a share from \"0%\" to \"100%\""}}}}};
const func0 = Object.prototype.hasOwnProperty;
const pattern4 = new RegExp("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$", "u");
const pattern5 = new RegExp("^v?1\\.\\d+([.+-].*)?$", "u");
const pattern6 = new RegExp("^(100|[1-9]?\\d)%$", "u");

function validate20(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate20.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 of Object.keys(data)){
if(!((((((((key0 === "$schema") || (key0 === "labels")) || (key0 === "annotations")) || (key0 === "namespace")) || (key0 === "kubernetesVersion")) || (key0 === "featureGates")) || (key0 === "check")) || (key0 === "rehearse"))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.$schema !== undefined && func0.call(data, "$schema")){
let data0 = data.$schema;
if(typeof data0 !== "string"){
const err1 = {instancePath:instancePath+"/$schema",schemaPath:"#/properties/%24schema/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.$schema.type,parentSchema:schema31.properties.$schema,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.labels !== undefined && func0.call(data, "labels")){
let data1 = data.labels;
if(data1 && typeof data1 == "object" && !Array.isArray(data1)){
for(const key1 of Object.keys(data1)){
let data2 = data1[key1];
if(typeof data2 !== "string"){
const err2 = {instancePath:instancePath+"/labels/" + key1.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/labels/additionalProperties/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.labels.additionalProperties.type,parentSchema:schema31.properties.labels.additionalProperties,data:data2};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
}
else {
const err3 = {instancePath:instancePath+"/labels",schemaPath:"#/properties/labels/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.labels.type,parentSchema:schema31.properties.labels,data:data1};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.annotations !== undefined && func0.call(data, "annotations")){
let data3 = data.annotations;
if(data3 && typeof data3 == "object" && !Array.isArray(data3)){
for(const key2 of Object.keys(data3)){
let data4 = data3[key2];
if(typeof data4 !== "string"){
const err4 = {instancePath:instancePath+"/annotations/" + key2.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/annotations/additionalProperties/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.annotations.additionalProperties.type,parentSchema:schema31.properties.annotations.additionalProperties,data:data4};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
}
else {
const err5 = {instancePath:instancePath+"/annotations",schemaPath:"#/properties/annotations/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.annotations.type,parentSchema:schema31.properties.annotations,data:data3};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data.namespace !== undefined && func0.call(data, "namespace")){
let data5 = data.namespace;
if(typeof data5 === "string"){
if(!pattern4.test(data5)){
const err6 = {instancePath:instancePath+"/namespace",schemaPath:"#/properties/namespace/pattern",keyword:"pattern",params:{pattern: "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"},message:"must match pattern \""+"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"+"\"",schema:"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$",parentSchema:schema31.properties.namespace,data:data5};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
else {
const err7 = {instancePath:instancePath+"/namespace",schemaPath:"#/properties/namespace/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.namespace.type,parentSchema:schema31.properties.namespace,data:data5};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data.kubernetesVersion !== undefined && func0.call(data, "kubernetesVersion")){
let data6 = data.kubernetesVersion;
if(typeof data6 === "string"){
if(!pattern5.test(data6)){
const err8 = {instancePath:instancePath+"/kubernetesVersion",schemaPath:"#/properties/kubernetesVersion/pattern",keyword:"pattern",params:{pattern: "^v?1\\.\\d+([.+-].*)?$"},message:"must match pattern \""+"^v?1\\.\\d+([.+-].*)?$"+"\"",schema:"^v?1\\.\\d+([.+-].*)?$",parentSchema:schema31.properties.kubernetesVersion,data:data6};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
else {
const err9 = {instancePath:instancePath+"/kubernetesVersion",schemaPath:"#/properties/kubernetesVersion/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.kubernetesVersion.type,parentSchema:schema31.properties.kubernetesVersion,data:data6};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
if(data.featureGates !== undefined && func0.call(data, "featureGates")){
let data7 = data.featureGates;
if(data7 && typeof data7 == "object" && !Array.isArray(data7)){
for(const key3 of Object.keys(data7)){
let data8 = data7[key3];
if(typeof data8 !== "boolean"){
const err10 = {instancePath:instancePath+"/featureGates/" + key3.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/featureGates/additionalProperties/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema31.properties.featureGates.additionalProperties.type,parentSchema:schema31.properties.featureGates.additionalProperties,data:data8};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
}
else {
const err11 = {instancePath:instancePath+"/featureGates",schemaPath:"#/properties/featureGates/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.featureGates.type,parentSchema:schema31.properties.featureGates,data:data7};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data.check !== undefined && func0.call(data, "check")){
let data9 = data.check;
if(data9 && typeof data9 == "object" && !Array.isArray(data9)){
for(const key4 of Object.keys(data9)){
if(!(((key4 === "podSecurity") || (key4 === "crds")) || (key4 === "rules"))){
const err12 = {instancePath:instancePath+"/check",schemaPath:"#/properties/check/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key4},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.check,data:data9};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
if(data9.podSecurity !== undefined && func0.call(data9, "podSecurity")){
let data10 = data9.podSecurity;
if(!(((data10 === "privileged") || (data10 === "baseline")) || (data10 === "restricted"))){
const err13 = {instancePath:instancePath+"/check/podSecurity",schemaPath:"#/properties/check/properties/podSecurity/enum",keyword:"enum",params:{allowedValues: schema31.properties.check.properties.podSecurity.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.check.properties.podSecurity.enum,parentSchema:schema31.properties.check.properties.podSecurity,data:data10};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data9.crds !== undefined && func0.call(data9, "crds")){
let data11 = data9.crds;
if(Array.isArray(data11)){
const len0 = data11.length;
for(let i0=0; i0<len0; i0++){
let data12 = data11[i0];
if(typeof data12 !== "string"){
const err14 = {instancePath:instancePath+"/check/crds/" + i0,schemaPath:"#/properties/check/properties/crds/items/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.check.properties.crds.items.type,parentSchema:schema31.properties.check.properties.crds.items,data:data12};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
}
else {
const err15 = {instancePath:instancePath+"/check/crds",schemaPath:"#/properties/check/properties/crds/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema31.properties.check.properties.crds.type,parentSchema:schema31.properties.check.properties.crds,data:data11};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data9.rules !== undefined && func0.call(data9, "rules")){
let data13 = data9.rules;
if(data13 && typeof data13 == "object" && !Array.isArray(data13)){
for(const key5 of Object.keys(data13)){
let data14 = data13[key5];
if(!((((data14 === "off") || (data14 === "note")) || (data14 === "warning")) || (data14 === "error"))){
const err16 = {instancePath:instancePath+"/check/rules/" + key5.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/check/properties/rules/additionalProperties/enum",keyword:"enum",params:{allowedValues: schema31.properties.check.properties.rules.additionalProperties.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.check.properties.rules.additionalProperties.enum,parentSchema:schema31.properties.check.properties.rules.additionalProperties,data:data14};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
}
else {
const err17 = {instancePath:instancePath+"/check/rules",schemaPath:"#/properties/check/properties/rules/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.check.properties.rules.type,parentSchema:schema31.properties.check.properties.rules,data:data13};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
}
else {
const err18 = {instancePath:instancePath+"/check",schemaPath:"#/properties/check/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.check.type,parentSchema:schema31.properties.check,data:data9};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
if(data.rehearse !== undefined && func0.call(data, "rehearse")){
let data15 = data.rehearse;
if(data15 && typeof data15 == "object" && !Array.isArray(data15)){
for(const key6 of Object.keys(data15)){
if(!(key6 === "minAvailable")){
const err19 = {instancePath:instancePath+"/rehearse",schemaPath:"#/properties/rehearse/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key6},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.rehearse,data:data15};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
if(data15.minAvailable !== undefined && func0.call(data15, "minAvailable")){
let data16 = data15.minAvailable;
if((!(((typeof data16 == "number") && (!(data16 % 1) && !isNaN(data16))) && (isFinite(data16)))) && (typeof data16 !== "string")){
const err20 = {instancePath:instancePath+"/rehearse/minAvailable",schemaPath:"#/properties/rehearse/properties/minAvailable/type",keyword:"type",params:{type: schema31.properties.rehearse.properties.minAvailable.type},message:"must be integer,string",schema:schema31.properties.rehearse.properties.minAvailable.type,parentSchema:schema31.properties.rehearse.properties.minAvailable,data:data16};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
if((typeof data16 == "number") && (isFinite(data16))){
if(data16 < 0 || isNaN(data16)){
const err21 = {instancePath:instancePath+"/rehearse/minAvailable",schemaPath:"#/properties/rehearse/properties/minAvailable/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema31.properties.rehearse.properties.minAvailable,data:data16};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
if(typeof data16 === "string"){
if(!pattern6.test(data16)){
const err22 = {instancePath:instancePath+"/rehearse/minAvailable",schemaPath:"#/properties/rehearse/properties/minAvailable/pattern",keyword:"pattern",params:{pattern: "^(100|[1-9]?\\d)%$"},message:"must match pattern \""+"^(100|[1-9]?\\d)%$"+"\"",schema:"^(100|[1-9]?\\d)%$",parentSchema:schema31.properties.rehearse.properties.minAvailable,data:data16};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
}
}
}
else {
const err23 = {instancePath:instancePath+"/rehearse",schemaPath:"#/properties/rehearse/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.rehearse.type,parentSchema:schema31.properties.rehearse,data:data15};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
}
}
else {
const err24 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.type,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
validate20.errors = vErrors;
return errors === 0;
}
validate20.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};
export default validate20 as Validator;
