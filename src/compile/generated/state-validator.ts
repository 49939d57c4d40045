// Generated from schemas/state.schema.json by `npm run generate:validators`. Do not edit.
// @ts-nocheck
import type { Validator } from '../../compile/schema-findings.js';
const schema31 = {"$schema":"https://json-schema.org/draft/2020-12/schema","title":"score-k8s state","description":".score-k8s/state.yaml, which podwright and score-k8s both read and write.","type":"object","additionalProperties":false,"properties":{"workloads":{"type":["object","null"],"additionalProperties":{"type":"object","required":["spec"],"additionalProperties":false,"properties":{"spec":{"type":"object"},"file":{"type":["string","null"]},"instance_suffix":{"type":"string"}}}},"resources":{"type":["object","null"],"additionalProperties":{"type":"object","additionalProperties":false,"properties":{"guid":{"type":"string"},"type":{"type":"string"},"class":{"type":"string"},"id":{"type":"string"},"metadata":{"type":["object","null"]},"params":{"type":["object","null"]},"source_workload":{"type":"string"},"provisioner":{"type":"string"},"state":{"type":["object","null"]},"outputs":{"type":["object","null"]}}}},"shared_state":{"type":["object","null"]},"patching_templates":{"type":["array","null"],"items":{"type":"string"}}}};
const func0 = Object.prototype.hasOwnProperty;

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
if(!((((key0 === "workloads") || (key0 === "resources")) || (key0 === "shared_state")) || (key0 === "patching_templates"))){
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
if(data.workloads !== undefined && func0.call(data, "workloads")){
let data0 = data.workloads;
if((!(data0 && typeof data0 == "object" && !Array.isArray(data0))) && (data0 !== null)){
const err1 = {instancePath:instancePath+"/workloads",schemaPath:"#/properties/workloads/type",keyword:"type",params:{type: schema31.properties.workloads.type},message:"must be object,null",schema:schema31.properties.workloads.type,parentSchema:schema31.properties.workloads,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data0 && typeof data0 == "object" && !Array.isArray(data0)){
for(const key1 of Object.keys(data0)){
let data1 = data0[key1];
if(data1 && typeof data1 == "object" && !Array.isArray(data1)){
if((data1.spec === undefined) || (!(func0.call(data1, "spec")))){
const err2 = {instancePath:instancePath+"/workloads/" + key1.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/workloads/additionalProperties/required",keyword:"required",params:{missingProperty: "spec"},message:"must have required property '"+"spec"+"'",schema:schema31.properties.workloads.additionalProperties.required,parentSchema:schema31.properties.workloads.additionalProperties,data:data1};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key2 of Object.keys(data1)){
if(!(((key2 === "spec") || (key2 === "file")) || (key2 === "instance_suffix"))){
const err3 = {instancePath:instancePath+"/workloads/" + key1.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/workloads/additionalProperties/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key2},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.workloads.additionalProperties,data:data1};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data1.spec !== undefined && func0.call(data1, "spec")){
let data2 = data1.spec;
if(!(data2 && typeof data2 == "object" && !Array.isArray(data2))){
const err4 = {instancePath:instancePath+"/workloads/" + key1.replace(/~/g, "~0").replace(/\//g, "~1")+"/spec",schemaPath:"#/properties/workloads/additionalProperties/properties/spec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.workloads.additionalProperties.properties.spec.type,parentSchema:schema31.properties.workloads.additionalProperties.properties.spec,data:data2};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data1.file !== undefined && func0.call(data1, "file")){
let data3 = data1.file;
if((typeof data3 !== "string") && (data3 !== null)){
const err5 = {instancePath:instancePath+"/workloads/" + key1.replace(/~/g, "~0").replace(/\//g, "~1")+"/file",schemaPath:"#/properties/workloads/additionalProperties/properties/file/type",keyword:"type",params:{type: schema31.properties.workloads.additionalProperties.properties.file.type},message:"must be string,null",schema:schema31.properties.workloads.additionalProperties.properties.file.type,parentSchema:schema31.properties.workloads.additionalProperties.properties.file,data:data3};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data1.instance_suffix !== undefined && func0.call(data1, "instance_suffix")){
let data4 = data1.instance_suffix;
if(typeof data4 !== "string"){
const err6 = {instancePath:instancePath+"/workloads/" + key1.replace(/~/g, "~0").replace(/\//g, "~1")+"/instance_suffix",schemaPath:"#/properties/workloads/additionalProperties/properties/instance_suffix/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.workloads.additionalProperties.properties.instance_suffix.type,parentSchema:schema31.properties.workloads.additionalProperties.properties.instance_suffix,data:data4};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
}
else {
const err7 = {instancePath:instancePath+"/workloads/" + key1.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/workloads/additionalProperties/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.workloads.additionalProperties.type,parentSchema:schema31.properties.workloads.additionalProperties,data:data1};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
}
}
if(data.resources !== undefined && func0.call(data, "resources")){
let data5 = data.resources;
if((!(data5 && typeof data5 == "object" && !Array.isArray(data5))) && (data5 !== null)){
const err8 = {instancePath:instancePath+"/resources",schemaPath:"#/properties/resources/type",keyword:"type",params:{type: schema31.properties.resources.type},message:"must be object,null",schema:schema31.properties.resources.type,parentSchema:schema31.properties.resources,data:data5};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
if(data5 && typeof data5 == "object" && !Array.isArray(data5)){
for(const key3 of Object.keys(data5)){
let data6 = data5[key3];
if(data6 && typeof data6 == "object" && !Array.isArray(data6)){
for(const key4 of Object.keys(data6)){
if(!(func0.call(schema31.properties.resources.additionalProperties.properties, key4))){
const err9 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/resources/additionalProperties/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key4},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.resources.additionalProperties,data:data6};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
if(data6.guid !== undefined && func0.call(data6, "guid")){
let data7 = data6.guid;
if(typeof data7 !== "string"){
const err10 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/guid",schemaPath:"#/properties/resources/additionalProperties/properties/guid/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.resources.additionalProperties.properties.guid.type,parentSchema:schema31.properties.resources.additionalProperties.properties.guid,data:data7};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
if(data6.type !== undefined && func0.call(data6, "type")){
let data8 = data6.type;
if(typeof data8 !== "string"){
const err11 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/type",schemaPath:"#/properties/resources/additionalProperties/properties/type/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.resources.additionalProperties.properties.type.type,parentSchema:schema31.properties.resources.additionalProperties.properties.type,data:data8};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data6.class !== undefined && func0.call(data6, "class")){
let data9 = data6.class;
if(typeof data9 !== "string"){
const err12 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/class",schemaPath:"#/properties/resources/additionalProperties/properties/class/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.resources.additionalProperties.properties.class.type,parentSchema:schema31.properties.resources.additionalProperties.properties.class,data:data9};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
if(data6.id !== undefined && func0.call(data6, "id")){
let data10 = data6.id;
if(typeof data10 !== "string"){
const err13 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/id",schemaPath:"#/properties/resources/additionalProperties/properties/id/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.resources.additionalProperties.properties.id.type,parentSchema:schema31.properties.resources.additionalProperties.properties.id,data:data10};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data6.metadata !== undefined && func0.call(data6, "metadata")){
let data11 = data6.metadata;
if((!(data11 && typeof data11 == "object" && !Array.isArray(data11))) && (data11 !== null)){
const err14 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/metadata",schemaPath:"#/properties/resources/additionalProperties/properties/metadata/type",keyword:"type",params:{type: schema31.properties.resources.additionalProperties.properties.metadata.type},message:"must be object,null",schema:schema31.properties.resources.additionalProperties.properties.metadata.type,parentSchema:schema31.properties.resources.additionalProperties.properties.metadata,data:data11};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
if(data6.params !== undefined && func0.call(data6, "params")){
let data12 = data6.params;
if((!(data12 && typeof data12 == "object" && !Array.isArray(data12))) && (data12 !== null)){
const err15 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/params",schemaPath:"#/properties/resources/additionalProperties/properties/params/type",keyword:"type",params:{type: schema31.properties.resources.additionalProperties.properties.params.type},message:"must be object,null",schema:schema31.properties.resources.additionalProperties.properties.params.type,parentSchema:schema31.properties.resources.additionalProperties.properties.params,data:data12};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data6.source_workload !== undefined && func0.call(data6, "source_workload")){
let data13 = data6.source_workload;
if(typeof data13 !== "string"){
const err16 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/source_workload",schemaPath:"#/properties/resources/additionalProperties/properties/source_workload/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.resources.additionalProperties.properties.source_workload.type,parentSchema:schema31.properties.resources.additionalProperties.properties.source_workload,data:data13};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
if(data6.provisioner !== undefined && func0.call(data6, "provisioner")){
let data14 = data6.provisioner;
if(typeof data14 !== "string"){
const err17 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/provisioner",schemaPath:"#/properties/resources/additionalProperties/properties/provisioner/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.resources.additionalProperties.properties.provisioner.type,parentSchema:schema31.properties.resources.additionalProperties.properties.provisioner,data:data14};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data6.state !== undefined && func0.call(data6, "state")){
let data15 = data6.state;
if((!(data15 && typeof data15 == "object" && !Array.isArray(data15))) && (data15 !== null)){
const err18 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/state",schemaPath:"#/properties/resources/additionalProperties/properties/state/type",keyword:"type",params:{type: schema31.properties.resources.additionalProperties.properties.state.type},message:"must be object,null",schema:schema31.properties.resources.additionalProperties.properties.state.type,parentSchema:schema31.properties.resources.additionalProperties.properties.state,data:data15};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
if(data6.outputs !== undefined && func0.call(data6, "outputs")){
let data16 = data6.outputs;
if((!(data16 && typeof data16 == "object" && !Array.isArray(data16))) && (data16 !== null)){
const err19 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1")+"/outputs",schemaPath:"#/properties/resources/additionalProperties/properties/outputs/type",keyword:"type",params:{type: schema31.properties.resources.additionalProperties.properties.outputs.type},message:"must be object,null",schema:schema31.properties.resources.additionalProperties.properties.outputs.type,parentSchema:schema31.properties.resources.additionalProperties.properties.outputs,data:data16};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
}
else {
const err20 = {instancePath:instancePath+"/resources/" + key3.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/resources/additionalProperties/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.resources.additionalProperties.type,parentSchema:schema31.properties.resources.additionalProperties,data:data6};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
}
}
if(data.shared_state !== undefined && func0.call(data, "shared_state")){
let data17 = data.shared_state;
if((!(data17 && typeof data17 == "object" && !Array.isArray(data17))) && (data17 !== null)){
const err21 = {instancePath:instancePath+"/shared_state",schemaPath:"#/properties/shared_state/type",keyword:"type",params:{type: schema31.properties.shared_state.type},message:"must be object,null",schema:schema31.properties.shared_state.type,parentSchema:schema31.properties.shared_state,data:data17};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
if(data.patching_templates !== undefined && func0.call(data, "patching_templates")){
let data18 = data.patching_templates;
if((!(Array.isArray(data18))) && (data18 !== null)){
const err22 = {instancePath:instancePath+"/patching_templates",schemaPath:"#/properties/patching_templates/type",keyword:"type",params:{type: schema31.properties.patching_templates.type},message:"must be array,null",schema:schema31.properties.patching_templates.type,parentSchema:schema31.properties.patching_templates,data:data18};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
if(Array.isArray(data18)){
const len0 = data18.length;
for(let i0=0; i0<len0; i0++){
let data19 = data18[i0];
if(typeof data19 !== "string"){
const err23 = {instancePath:instancePath+"/patching_templates/" + i0,schemaPath:"#/properties/patching_templates/items/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.patching_templates.items.type,parentSchema:schema31.properties.patching_templates.items,data:data19};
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
