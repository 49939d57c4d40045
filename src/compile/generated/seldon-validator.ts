// Generated from schemas/seldon.schema.json by `npm run generate:validators`. Do not edit.
// @ts-nocheck
import type { Validator } from '../../compile/schema-findings.js';
const schema31 = {"$schema":"https://json-schema.org/draft/2020-12/schema","title":"SeldonDeployment","description":"The fields of Seldon Core 1.17, and spec.labels. Labels, annotations and the parts that are Kubernetes types are checked in code.","type":"object","required":["apiVersion","metadata","spec"],"additionalProperties":false,"properties":{"apiVersion":{"enum":["machinelearning.seldon.io/v1","machinelearning.seldon.io/v1alpha2","machinelearning.seldon.io/v1alpha3"]},"kind":{"enum":["SeldonDeployment"]},"metadata":{"type":"object","required":["name"]},"spec":{"type":"object","required":["predictors"],"additionalProperties":false,"properties":{"name":{"type":"string"},"oauth_key":{"type":"string"},"oauth_secret":{"type":"string"},"labels":{},"annotations":{},"protocol":{"enum":["seldon","tensorflow","v2","kfserving"]},"transport":{"enum":["rest","grpc"]},"serverType":{"enum":["rpc","kafka"]},"replicas":{"$ref":"#/$defs/count"},"predictors":{"type":"array","items":{"$ref":"#/$defs/predictor"},"minItems":1,"errorMessage":"must hold at least one predictor"}}},"status":{}},"$defs":{"count":{"type":"integer","minimum":0,"maximum":2147483647,"errorMessage":"must be from 0 to 2147483647"},"port":{"type":"integer","minimum":0,"maximum":65535,"errorMessage":"must be a port number"},"predictor":{"type":"object","required":["name","graph"],"additionalProperties":false,"properties":{"name":{"type":"string"},"labels":{},"annotations":{},"graph":{"$ref":"#/$defs/node"},"componentSpecs":{"type":"array","items":{"$ref":"#/$defs/componentSpec"}},"replicas":{"$ref":"#/$defs/count"},"traffic":{"type":"integer","minimum":0,"maximum":100,"errorMessage":"must be a percentage from 0 to 100"},"shadow":{"type":"boolean"},"progressDeadlineSeconds":{"$ref":"#/$defs/count"},"engineResources":{"type":"object"},"svcOrchSpec":{"type":"object","additionalProperties":false,"properties":{"resources":{"type":"object"},"env":{"type":"array","items":{"type":"object"}},"replicas":{"$ref":"#/$defs/count"}}},"explainer":{"$ref":"#/$defs/explainer"},"ssl":{"type":"object","additionalProperties":false,"properties":{"certSecretName":{"type":"string"}}}}},"node":{"type":"object","required":["name"],"additionalProperties":false,"properties":{"name":{"type":"string"},"children":{"type":"array","items":{"$ref":"#/$defs/node"}},"type":{"enum":["MODEL","ROUTER","COMBINER","TRANSFORMER","OUTPUT_TRANSFORMER","UNKNOWN_TYPE"]},"implementation":{"type":"string"},"methods":{"type":"array","items":{"enum":["TRANSFORM_INPUT","TRANSFORM_OUTPUT","ROUTE","AGGREGATE","SEND_FEEDBACK"]}},"endpoint":{"$ref":"#/$defs/endpoint"},"parameters":{"type":"array","items":{"type":"object","required":["name","value","type"],"additionalProperties":false,"properties":{"name":{"type":"string"},"value":{"type":"string"},"type":{"enum":["STRING","INT","FLOAT","DOUBLE","BOOL"]}}}},"modelUri":{"type":"string"},"serviceAccountName":{"type":"string"},"envSecretRefName":{"type":"string"},"storageInitializerImage":{"type":"string"},"logger":{"type":"object","required":["mode"],"additionalProperties":false,"properties":{"url":{"type":"string"},"mode":{"enum":["all","request","response"]}}}}},"endpoint":{"type":"object","additionalProperties":false,"properties":{"type":{"enum":["REST","GRPC"]},"service_host":{"type":"string"},"service_port":{"$ref":"#/$defs/port"},"httpPort":{"$ref":"#/$defs/port"},"grpcPort":{"$ref":"#/$defs/port"}}},"componentSpec":{"type":"object","additionalProperties":false,"properties":{"metadata":{"type":"object"},"spec":{"type":"object"},"replicas":{"$ref":"#/$defs/count"},"hpaSpec":{"type":"object","required":["maxReplicas"],"additionalProperties":false,"properties":{"minReplicas":{"$ref":"#/$defs/count"},"maxReplicas":{"$ref":"#/$defs/count"},"metrics":{"type":"array","items":{"type":"object"}},"metricsv2":{"type":"array","items":{"type":"object"}}}},"pdbSpec":{"type":"object","additionalProperties":false,"properties":{"minAvailable":{"type":["integer","string"]},"maxUnavailable":{"type":["integer","string"]}}},"kedaSpec":{"$ref":"#/$defs/kedaSpec"}}},"kedaSpec":{"type":"object","required":["triggers"],"additionalProperties":false,"properties":{"pollingInterval":{"$ref":"#/$defs/count"},"cooldownPeriod":{"$ref":"#/$defs/count"},"idleReplicaCount":{"$ref":"#/$defs/count"},"minReplicaCount":{"$ref":"#/$defs/count"},"maxReplicaCount":{"$ref":"#/$defs/count"},"advanced":{"type":"object"},"fallback":{"type":"object"},"triggers":{"type":"array","items":{"type":"object","required":["type","metadata"],"properties":{"type":{"type":"string"},"metadata":{"type":"object","additionalProperties":{"type":"string"}}}}}}},"explainer":{"type":"object","additionalProperties":false,"properties":{"type":{"type":"string"},"modelUri":{"type":"string"},"serviceAccountName":{"type":"string"},"envSecretRefName":{"type":"string"},"storageInitializerImage":{"type":"string"},"containerSpec":{"type":"object"},"config":{"type":"object","additionalProperties":{"type":"string"}},"endpoint":{"$ref":"#/$defs/endpoint"},"replicas":{"$ref":"#/$defs/count"},"initParameters":{"type":"string"}}}}};
const schema32 = {"type":"integer","minimum":0,"maximum":2147483647,"errorMessage":"must be from 0 to 2147483647"};
const func0 = Object.prototype.hasOwnProperty;
const schema33 = {"type":"object","required":["name","graph"],"additionalProperties":false,"properties":{"name":{"type":"string"},"labels":{},"annotations":{},"graph":{"$ref":"#/$defs/node"},"componentSpecs":{"type":"array","items":{"$ref":"#/$defs/componentSpec"}},"replicas":{"$ref":"#/$defs/count"},"traffic":{"type":"integer","minimum":0,"maximum":100,"errorMessage":"must be a percentage from 0 to 100"},"shadow":{"type":"boolean"},"progressDeadlineSeconds":{"$ref":"#/$defs/count"},"engineResources":{"type":"object"},"svcOrchSpec":{"type":"object","additionalProperties":false,"properties":{"resources":{"type":"object"},"env":{"type":"array","items":{"type":"object"}},"replicas":{"$ref":"#/$defs/count"}}},"explainer":{"$ref":"#/$defs/explainer"},"ssl":{"type":"object","additionalProperties":false,"properties":{"certSecretName":{"type":"string"}}}}};
const schema34 = {"type":"object","required":["name"],"additionalProperties":false,"properties":{"name":{"type":"string"},"children":{"type":"array","items":{"$ref":"#/$defs/node"}},"type":{"enum":["MODEL","ROUTER","COMBINER","TRANSFORMER","OUTPUT_TRANSFORMER","UNKNOWN_TYPE"]},"implementation":{"type":"string"},"methods":{"type":"array","items":{"enum":["TRANSFORM_INPUT","TRANSFORM_OUTPUT","ROUTE","AGGREGATE","SEND_FEEDBACK"]}},"endpoint":{"$ref":"#/$defs/endpoint"},"parameters":{"type":"array","items":{"type":"object","required":["name","value","type"],"additionalProperties":false,"properties":{"name":{"type":"string"},"value":{"type":"string"},"type":{"enum":["STRING","INT","FLOAT","DOUBLE","BOOL"]}}}},"modelUri":{"type":"string"},"serviceAccountName":{"type":"string"},"envSecretRefName":{"type":"string"},"storageInitializerImage":{"type":"string"},"logger":{"type":"object","required":["mode"],"additionalProperties":false,"properties":{"url":{"type":"string"},"mode":{"enum":["all","request","response"]}}}}};
const wrapper0 = {validate: validate22};
const schema35 = {"type":"object","additionalProperties":false,"properties":{"type":{"enum":["REST","GRPC"]},"service_host":{"type":"string"},"service_port":{"$ref":"#/$defs/port"},"httpPort":{"$ref":"#/$defs/port"},"grpcPort":{"$ref":"#/$defs/port"}}};
const schema36 = {"type":"integer","minimum":0,"maximum":65535,"errorMessage":"must be a port number"};

function validate23(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate23.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 of Object.keys(data)){
if(!(((((key0 === "type") || (key0 === "service_host")) || (key0 === "service_port")) || (key0 === "httpPort")) || (key0 === "grpcPort"))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema35,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.type !== undefined && func0.call(data, "type")){
let data0 = data.type;
if(!((data0 === "REST") || (data0 === "GRPC"))){
const err1 = {instancePath:instancePath+"/type",schemaPath:"#/properties/type/enum",keyword:"enum",params:{allowedValues: schema35.properties.type.enum},message:"must be equal to one of the allowed values",schema:schema35.properties.type.enum,parentSchema:schema35.properties.type,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.service_host !== undefined && func0.call(data, "service_host")){
let data1 = data.service_host;
if(typeof data1 !== "string"){
const err2 = {instancePath:instancePath+"/service_host",schemaPath:"#/properties/service_host/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema35.properties.service_host.type,parentSchema:schema35.properties.service_host,data:data1};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.service_port !== undefined && func0.call(data, "service_port")){
let data2 = data.service_port;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
const err3 = {instancePath:instancePath+"/service_port",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema36.type,parentSchema:schema36,data:data2};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 > 65535 || isNaN(data2)){
const err4 = {instancePath:instancePath+"/service_port",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema36,data:data2};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
if(data2 < 0 || isNaN(data2)){
const err5 = {instancePath:instancePath+"/service_port",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema36,data:data2};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
}
if(data.httpPort !== undefined && func0.call(data, "httpPort")){
let data3 = data.httpPort;
if(!(((typeof data3 == "number") && (!(data3 % 1) && !isNaN(data3))) && (isFinite(data3)))){
const err6 = {instancePath:instancePath+"/httpPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema36.type,parentSchema:schema36,data:data3};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 > 65535 || isNaN(data3)){
const err7 = {instancePath:instancePath+"/httpPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema36,data:data3};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
if(data3 < 0 || isNaN(data3)){
const err8 = {instancePath:instancePath+"/httpPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema36,data:data3};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
}
if(data.grpcPort !== undefined && func0.call(data, "grpcPort")){
let data4 = data.grpcPort;
if(!(((typeof data4 == "number") && (!(data4 % 1) && !isNaN(data4))) && (isFinite(data4)))){
const err9 = {instancePath:instancePath+"/grpcPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema36.type,parentSchema:schema36,data:data4};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
if((typeof data4 == "number") && (isFinite(data4))){
if(data4 > 65535 || isNaN(data4)){
const err10 = {instancePath:instancePath+"/grpcPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema36,data:data4};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
if(data4 < 0 || isNaN(data4)){
const err11 = {instancePath:instancePath+"/grpcPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema36,data:data4};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
}
}
else {
const err12 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema35.type,parentSchema:schema35,data};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
validate23.errors = vErrors;
return errors === 0;
}
validate23.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};


function validate22(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate22.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
if((data.name === undefined) || (!(func0.call(data, "name")))){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "name"},message:"must have required property '"+"name"+"'",schema:schema34.required,parentSchema:schema34,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!(func0.call(schema34.properties, key0))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema34,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.name !== undefined && func0.call(data, "name")){
let data0 = data.name;
if(typeof data0 !== "string"){
const err2 = {instancePath:instancePath+"/name",schemaPath:"#/properties/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.name.type,parentSchema:schema34.properties.name,data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.children !== undefined && func0.call(data, "children")){
let data1 = data.children;
if(Array.isArray(data1)){
const len0 = data1.length;
for(let i0=0; i0<len0; i0++){
if(!(wrapper0.validate(data1[i0], {instancePath:instancePath+"/children/" + i0,parentData:data1,parentDataProperty:i0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? wrapper0.validate.errors : vErrors.concat(wrapper0.validate.errors);
errors = vErrors.length;
}
}
}
else {
const err3 = {instancePath:instancePath+"/children",schemaPath:"#/properties/children/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema34.properties.children.type,parentSchema:schema34.properties.children,data:data1};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.type !== undefined && func0.call(data, "type")){
let data3 = data.type;
if(!((((((data3 === "MODEL") || (data3 === "ROUTER")) || (data3 === "COMBINER")) || (data3 === "TRANSFORMER")) || (data3 === "OUTPUT_TRANSFORMER")) || (data3 === "UNKNOWN_TYPE"))){
const err4 = {instancePath:instancePath+"/type",schemaPath:"#/properties/type/enum",keyword:"enum",params:{allowedValues: schema34.properties.type.enum},message:"must be equal to one of the allowed values",schema:schema34.properties.type.enum,parentSchema:schema34.properties.type,data:data3};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data.implementation !== undefined && func0.call(data, "implementation")){
let data4 = data.implementation;
if(typeof data4 !== "string"){
const err5 = {instancePath:instancePath+"/implementation",schemaPath:"#/properties/implementation/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.implementation.type,parentSchema:schema34.properties.implementation,data:data4};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data.methods !== undefined && func0.call(data, "methods")){
let data5 = data.methods;
if(Array.isArray(data5)){
const len1 = data5.length;
for(let i1=0; i1<len1; i1++){
let data6 = data5[i1];
if(!(((((data6 === "TRANSFORM_INPUT") || (data6 === "TRANSFORM_OUTPUT")) || (data6 === "ROUTE")) || (data6 === "AGGREGATE")) || (data6 === "SEND_FEEDBACK"))){
const err6 = {instancePath:instancePath+"/methods/" + i1,schemaPath:"#/properties/methods/items/enum",keyword:"enum",params:{allowedValues: schema34.properties.methods.items.enum},message:"must be equal to one of the allowed values",schema:schema34.properties.methods.items.enum,parentSchema:schema34.properties.methods.items,data:data6};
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
const err7 = {instancePath:instancePath+"/methods",schemaPath:"#/properties/methods/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema34.properties.methods.type,parentSchema:schema34.properties.methods,data:data5};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data.endpoint !== undefined && func0.call(data, "endpoint")){
if(!(validate23(data.endpoint, {instancePath:instancePath+"/endpoint",parentData:data,parentDataProperty:"endpoint",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate23.errors : vErrors.concat(validate23.errors);
errors = vErrors.length;
}
}
if(data.parameters !== undefined && func0.call(data, "parameters")){
let data8 = data.parameters;
if(Array.isArray(data8)){
const len2 = data8.length;
for(let i2=0; i2<len2; i2++){
let data9 = data8[i2];
if(data9 && typeof data9 == "object" && !Array.isArray(data9)){
if((data9.name === undefined) || (!(func0.call(data9, "name")))){
const err8 = {instancePath:instancePath+"/parameters/" + i2,schemaPath:"#/properties/parameters/items/required",keyword:"required",params:{missingProperty: "name"},message:"must have required property '"+"name"+"'",schema:schema34.properties.parameters.items.required,parentSchema:schema34.properties.parameters.items,data:data9};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
if((data9.value === undefined) || (!(func0.call(data9, "value")))){
const err9 = {instancePath:instancePath+"/parameters/" + i2,schemaPath:"#/properties/parameters/items/required",keyword:"required",params:{missingProperty: "value"},message:"must have required property '"+"value"+"'",schema:schema34.properties.parameters.items.required,parentSchema:schema34.properties.parameters.items,data:data9};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
if((data9.type === undefined) || (!(func0.call(data9, "type")))){
const err10 = {instancePath:instancePath+"/parameters/" + i2,schemaPath:"#/properties/parameters/items/required",keyword:"required",params:{missingProperty: "type"},message:"must have required property '"+"type"+"'",schema:schema34.properties.parameters.items.required,parentSchema:schema34.properties.parameters.items,data:data9};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
for(const key1 of Object.keys(data9)){
if(!(((key1 === "name") || (key1 === "value")) || (key1 === "type"))){
const err11 = {instancePath:instancePath+"/parameters/" + i2,schemaPath:"#/properties/parameters/items/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},message:"must NOT have additional properties",schema:false,parentSchema:schema34.properties.parameters.items,data:data9};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data9.name !== undefined && func0.call(data9, "name")){
let data10 = data9.name;
if(typeof data10 !== "string"){
const err12 = {instancePath:instancePath+"/parameters/" + i2+"/name",schemaPath:"#/properties/parameters/items/properties/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.parameters.items.properties.name.type,parentSchema:schema34.properties.parameters.items.properties.name,data:data10};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
if(data9.value !== undefined && func0.call(data9, "value")){
let data11 = data9.value;
if(typeof data11 !== "string"){
const err13 = {instancePath:instancePath+"/parameters/" + i2+"/value",schemaPath:"#/properties/parameters/items/properties/value/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.parameters.items.properties.value.type,parentSchema:schema34.properties.parameters.items.properties.value,data:data11};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data9.type !== undefined && func0.call(data9, "type")){
let data12 = data9.type;
if(!(((((data12 === "STRING") || (data12 === "INT")) || (data12 === "FLOAT")) || (data12 === "DOUBLE")) || (data12 === "BOOL"))){
const err14 = {instancePath:instancePath+"/parameters/" + i2+"/type",schemaPath:"#/properties/parameters/items/properties/type/enum",keyword:"enum",params:{allowedValues: schema34.properties.parameters.items.properties.type.enum},message:"must be equal to one of the allowed values",schema:schema34.properties.parameters.items.properties.type.enum,parentSchema:schema34.properties.parameters.items.properties.type,data:data12};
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
const err15 = {instancePath:instancePath+"/parameters/" + i2,schemaPath:"#/properties/parameters/items/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema34.properties.parameters.items.type,parentSchema:schema34.properties.parameters.items,data:data9};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
}
else {
const err16 = {instancePath:instancePath+"/parameters",schemaPath:"#/properties/parameters/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema34.properties.parameters.type,parentSchema:schema34.properties.parameters,data:data8};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
if(data.modelUri !== undefined && func0.call(data, "modelUri")){
let data13 = data.modelUri;
if(typeof data13 !== "string"){
const err17 = {instancePath:instancePath+"/modelUri",schemaPath:"#/properties/modelUri/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.modelUri.type,parentSchema:schema34.properties.modelUri,data:data13};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data.serviceAccountName !== undefined && func0.call(data, "serviceAccountName")){
let data14 = data.serviceAccountName;
if(typeof data14 !== "string"){
const err18 = {instancePath:instancePath+"/serviceAccountName",schemaPath:"#/properties/serviceAccountName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.serviceAccountName.type,parentSchema:schema34.properties.serviceAccountName,data:data14};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
if(data.envSecretRefName !== undefined && func0.call(data, "envSecretRefName")){
let data15 = data.envSecretRefName;
if(typeof data15 !== "string"){
const err19 = {instancePath:instancePath+"/envSecretRefName",schemaPath:"#/properties/envSecretRefName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.envSecretRefName.type,parentSchema:schema34.properties.envSecretRefName,data:data15};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
if(data.storageInitializerImage !== undefined && func0.call(data, "storageInitializerImage")){
let data16 = data.storageInitializerImage;
if(typeof data16 !== "string"){
const err20 = {instancePath:instancePath+"/storageInitializerImage",schemaPath:"#/properties/storageInitializerImage/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.storageInitializerImage.type,parentSchema:schema34.properties.storageInitializerImage,data:data16};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
if(data.logger !== undefined && func0.call(data, "logger")){
let data17 = data.logger;
if(data17 && typeof data17 == "object" && !Array.isArray(data17)){
if((data17.mode === undefined) || (!(func0.call(data17, "mode")))){
const err21 = {instancePath:instancePath+"/logger",schemaPath:"#/properties/logger/required",keyword:"required",params:{missingProperty: "mode"},message:"must have required property '"+"mode"+"'",schema:schema34.properties.logger.required,parentSchema:schema34.properties.logger,data:data17};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
for(const key2 of Object.keys(data17)){
if(!((key2 === "url") || (key2 === "mode"))){
const err22 = {instancePath:instancePath+"/logger",schemaPath:"#/properties/logger/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key2},message:"must NOT have additional properties",schema:false,parentSchema:schema34.properties.logger,data:data17};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
}
if(data17.url !== undefined && func0.call(data17, "url")){
let data18 = data17.url;
if(typeof data18 !== "string"){
const err23 = {instancePath:instancePath+"/logger/url",schemaPath:"#/properties/logger/properties/url/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema34.properties.logger.properties.url.type,parentSchema:schema34.properties.logger.properties.url,data:data18};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
}
if(data17.mode !== undefined && func0.call(data17, "mode")){
let data19 = data17.mode;
if(!(((data19 === "all") || (data19 === "request")) || (data19 === "response"))){
const err24 = {instancePath:instancePath+"/logger/mode",schemaPath:"#/properties/logger/properties/mode/enum",keyword:"enum",params:{allowedValues: schema34.properties.logger.properties.mode.enum},message:"must be equal to one of the allowed values",schema:schema34.properties.logger.properties.mode.enum,parentSchema:schema34.properties.logger.properties.mode,data:data19};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
}
else {
const err25 = {instancePath:instancePath+"/logger",schemaPath:"#/properties/logger/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema34.properties.logger.type,parentSchema:schema34.properties.logger,data:data17};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
}
else {
const err26 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema34.type,parentSchema:schema34,data};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
validate22.errors = vErrors;
return errors === 0;
}
validate22.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};

const schema39 = {"type":"object","additionalProperties":false,"properties":{"metadata":{"type":"object"},"spec":{"type":"object"},"replicas":{"$ref":"#/$defs/count"},"hpaSpec":{"type":"object","required":["maxReplicas"],"additionalProperties":false,"properties":{"minReplicas":{"$ref":"#/$defs/count"},"maxReplicas":{"$ref":"#/$defs/count"},"metrics":{"type":"array","items":{"type":"object"}},"metricsv2":{"type":"array","items":{"type":"object"}}}},"pdbSpec":{"type":"object","additionalProperties":false,"properties":{"minAvailable":{"type":["integer","string"]},"maxUnavailable":{"type":["integer","string"]}}},"kedaSpec":{"$ref":"#/$defs/kedaSpec"}}};
const schema43 = {"type":"object","required":["triggers"],"additionalProperties":false,"properties":{"pollingInterval":{"$ref":"#/$defs/count"},"cooldownPeriod":{"$ref":"#/$defs/count"},"idleReplicaCount":{"$ref":"#/$defs/count"},"minReplicaCount":{"$ref":"#/$defs/count"},"maxReplicaCount":{"$ref":"#/$defs/count"},"advanced":{"type":"object"},"fallback":{"type":"object"},"triggers":{"type":"array","items":{"type":"object","required":["type","metadata"],"properties":{"type":{"type":"string"},"metadata":{"type":"object","additionalProperties":{"type":"string"}}}}}}};

function validate27(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate27.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
if((data.triggers === undefined) || (!(func0.call(data, "triggers")))){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "triggers"},message:"must have required property '"+"triggers"+"'",schema:schema43.required,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!((((((((key0 === "pollingInterval") || (key0 === "cooldownPeriod")) || (key0 === "idleReplicaCount")) || (key0 === "minReplicaCount")) || (key0 === "maxReplicaCount")) || (key0 === "advanced")) || (key0 === "fallback")) || (key0 === "triggers"))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.pollingInterval !== undefined && func0.call(data, "pollingInterval")){
let data0 = data.pollingInterval;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
const err2 = {instancePath:instancePath+"/pollingInterval",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
if((typeof data0 == "number") && (isFinite(data0))){
if(data0 > 2147483647 || isNaN(data0)){
const err3 = {instancePath:instancePath+"/pollingInterval",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
if(data0 < 0 || isNaN(data0)){
const err4 = {instancePath:instancePath+"/pollingInterval",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data0};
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
if(data.cooldownPeriod !== undefined && func0.call(data, "cooldownPeriod")){
let data1 = data.cooldownPeriod;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
const err5 = {instancePath:instancePath+"/cooldownPeriod",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data1};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 > 2147483647 || isNaN(data1)){
const err6 = {instancePath:instancePath+"/cooldownPeriod",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data1};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
if(data1 < 0 || isNaN(data1)){
const err7 = {instancePath:instancePath+"/cooldownPeriod",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data1};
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
if(data.idleReplicaCount !== undefined && func0.call(data, "idleReplicaCount")){
let data2 = data.idleReplicaCount;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
const err8 = {instancePath:instancePath+"/idleReplicaCount",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data2};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 > 2147483647 || isNaN(data2)){
const err9 = {instancePath:instancePath+"/idleReplicaCount",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data2};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
if(data2 < 0 || isNaN(data2)){
const err10 = {instancePath:instancePath+"/idleReplicaCount",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data2};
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
if(data.minReplicaCount !== undefined && func0.call(data, "minReplicaCount")){
let data3 = data.minReplicaCount;
if(!(((typeof data3 == "number") && (!(data3 % 1) && !isNaN(data3))) && (isFinite(data3)))){
const err11 = {instancePath:instancePath+"/minReplicaCount",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data3};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 > 2147483647 || isNaN(data3)){
const err12 = {instancePath:instancePath+"/minReplicaCount",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data3};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
if(data3 < 0 || isNaN(data3)){
const err13 = {instancePath:instancePath+"/minReplicaCount",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data3};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
}
if(data.maxReplicaCount !== undefined && func0.call(data, "maxReplicaCount")){
let data4 = data.maxReplicaCount;
if(!(((typeof data4 == "number") && (!(data4 % 1) && !isNaN(data4))) && (isFinite(data4)))){
const err14 = {instancePath:instancePath+"/maxReplicaCount",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data4};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
if((typeof data4 == "number") && (isFinite(data4))){
if(data4 > 2147483647 || isNaN(data4)){
const err15 = {instancePath:instancePath+"/maxReplicaCount",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data4};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
if(data4 < 0 || isNaN(data4)){
const err16 = {instancePath:instancePath+"/maxReplicaCount",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data4};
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
if(data.advanced !== undefined && func0.call(data, "advanced")){
let data5 = data.advanced;
if(!(data5 && typeof data5 == "object" && !Array.isArray(data5))){
const err17 = {instancePath:instancePath+"/advanced",schemaPath:"#/properties/advanced/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema43.properties.advanced.type,parentSchema:schema43.properties.advanced,data:data5};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data.fallback !== undefined && func0.call(data, "fallback")){
let data6 = data.fallback;
if(!(data6 && typeof data6 == "object" && !Array.isArray(data6))){
const err18 = {instancePath:instancePath+"/fallback",schemaPath:"#/properties/fallback/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema43.properties.fallback.type,parentSchema:schema43.properties.fallback,data:data6};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
if(data.triggers !== undefined && func0.call(data, "triggers")){
let data7 = data.triggers;
if(Array.isArray(data7)){
const len0 = data7.length;
for(let i0=0; i0<len0; i0++){
let data8 = data7[i0];
if(data8 && typeof data8 == "object" && !Array.isArray(data8)){
if((data8.type === undefined) || (!(func0.call(data8, "type")))){
const err19 = {instancePath:instancePath+"/triggers/" + i0,schemaPath:"#/properties/triggers/items/required",keyword:"required",params:{missingProperty: "type"},message:"must have required property '"+"type"+"'",schema:schema43.properties.triggers.items.required,parentSchema:schema43.properties.triggers.items,data:data8};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
if((data8.metadata === undefined) || (!(func0.call(data8, "metadata")))){
const err20 = {instancePath:instancePath+"/triggers/" + i0,schemaPath:"#/properties/triggers/items/required",keyword:"required",params:{missingProperty: "metadata"},message:"must have required property '"+"metadata"+"'",schema:schema43.properties.triggers.items.required,parentSchema:schema43.properties.triggers.items,data:data8};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
if(data8.type !== undefined && func0.call(data8, "type")){
let data9 = data8.type;
if(typeof data9 !== "string"){
const err21 = {instancePath:instancePath+"/triggers/" + i0+"/type",schemaPath:"#/properties/triggers/items/properties/type/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema43.properties.triggers.items.properties.type.type,parentSchema:schema43.properties.triggers.items.properties.type,data:data9};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
if(data8.metadata !== undefined && func0.call(data8, "metadata")){
let data10 = data8.metadata;
if(data10 && typeof data10 == "object" && !Array.isArray(data10)){
for(const key1 of Object.keys(data10)){
let data11 = data10[key1];
if(typeof data11 !== "string"){
const err22 = {instancePath:instancePath+"/triggers/" + i0+"/metadata/" + key1.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/triggers/items/properties/metadata/additionalProperties/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema43.properties.triggers.items.properties.metadata.additionalProperties.type,parentSchema:schema43.properties.triggers.items.properties.metadata.additionalProperties,data:data11};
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
else {
const err23 = {instancePath:instancePath+"/triggers/" + i0+"/metadata",schemaPath:"#/properties/triggers/items/properties/metadata/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema43.properties.triggers.items.properties.metadata.type,parentSchema:schema43.properties.triggers.items.properties.metadata,data:data10};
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
const err24 = {instancePath:instancePath+"/triggers/" + i0,schemaPath:"#/properties/triggers/items/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema43.properties.triggers.items.type,parentSchema:schema43.properties.triggers.items,data:data8};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
}
else {
const err25 = {instancePath:instancePath+"/triggers",schemaPath:"#/properties/triggers/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema43.properties.triggers.type,parentSchema:schema43.properties.triggers,data:data7};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
}
else {
const err26 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema43.type,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
validate27.errors = vErrors;
return errors === 0;
}
validate27.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};


function validate26(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate26.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 of Object.keys(data)){
if(!((((((key0 === "metadata") || (key0 === "spec")) || (key0 === "replicas")) || (key0 === "hpaSpec")) || (key0 === "pdbSpec")) || (key0 === "kedaSpec"))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema39,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.metadata !== undefined && func0.call(data, "metadata")){
let data0 = data.metadata;
if(!(data0 && typeof data0 == "object" && !Array.isArray(data0))){
const err1 = {instancePath:instancePath+"/metadata",schemaPath:"#/properties/metadata/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.metadata.type,parentSchema:schema39.properties.metadata,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.spec !== undefined && func0.call(data, "spec")){
let data1 = data.spec;
if(!(data1 && typeof data1 == "object" && !Array.isArray(data1))){
const err2 = {instancePath:instancePath+"/spec",schemaPath:"#/properties/spec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.spec.type,parentSchema:schema39.properties.spec,data:data1};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.replicas !== undefined && func0.call(data, "replicas")){
let data2 = data.replicas;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
const err3 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data2};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 > 2147483647 || isNaN(data2)){
const err4 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data2};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
if(data2 < 0 || isNaN(data2)){
const err5 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data2};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
}
if(data.hpaSpec !== undefined && func0.call(data, "hpaSpec")){
let data3 = data.hpaSpec;
if(data3 && typeof data3 == "object" && !Array.isArray(data3)){
if((data3.maxReplicas === undefined) || (!(func0.call(data3, "maxReplicas")))){
const err6 = {instancePath:instancePath+"/hpaSpec",schemaPath:"#/properties/hpaSpec/required",keyword:"required",params:{missingProperty: "maxReplicas"},message:"must have required property '"+"maxReplicas"+"'",schema:schema39.properties.hpaSpec.required,parentSchema:schema39.properties.hpaSpec,data:data3};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
for(const key1 of Object.keys(data3)){
if(!((((key1 === "minReplicas") || (key1 === "maxReplicas")) || (key1 === "metrics")) || (key1 === "metricsv2"))){
const err7 = {instancePath:instancePath+"/hpaSpec",schemaPath:"#/properties/hpaSpec/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},message:"must NOT have additional properties",schema:false,parentSchema:schema39.properties.hpaSpec,data:data3};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data3.minReplicas !== undefined && func0.call(data3, "minReplicas")){
let data4 = data3.minReplicas;
if(!(((typeof data4 == "number") && (!(data4 % 1) && !isNaN(data4))) && (isFinite(data4)))){
const err8 = {instancePath:instancePath+"/hpaSpec/minReplicas",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data4};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
if((typeof data4 == "number") && (isFinite(data4))){
if(data4 > 2147483647 || isNaN(data4)){
const err9 = {instancePath:instancePath+"/hpaSpec/minReplicas",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data4};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
if(data4 < 0 || isNaN(data4)){
const err10 = {instancePath:instancePath+"/hpaSpec/minReplicas",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data4};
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
if(data3.maxReplicas !== undefined && func0.call(data3, "maxReplicas")){
let data5 = data3.maxReplicas;
if(!(((typeof data5 == "number") && (!(data5 % 1) && !isNaN(data5))) && (isFinite(data5)))){
const err11 = {instancePath:instancePath+"/hpaSpec/maxReplicas",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data5};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
if((typeof data5 == "number") && (isFinite(data5))){
if(data5 > 2147483647 || isNaN(data5)){
const err12 = {instancePath:instancePath+"/hpaSpec/maxReplicas",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data5};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
if(data5 < 0 || isNaN(data5)){
const err13 = {instancePath:instancePath+"/hpaSpec/maxReplicas",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data5};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
}
if(data3.metrics !== undefined && func0.call(data3, "metrics")){
let data6 = data3.metrics;
if(Array.isArray(data6)){
const len0 = data6.length;
for(let i0=0; i0<len0; i0++){
let data7 = data6[i0];
if(!(data7 && typeof data7 == "object" && !Array.isArray(data7))){
const err14 = {instancePath:instancePath+"/hpaSpec/metrics/" + i0,schemaPath:"#/properties/hpaSpec/properties/metrics/items/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.hpaSpec.properties.metrics.items.type,parentSchema:schema39.properties.hpaSpec.properties.metrics.items,data:data7};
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
const err15 = {instancePath:instancePath+"/hpaSpec/metrics",schemaPath:"#/properties/hpaSpec/properties/metrics/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema39.properties.hpaSpec.properties.metrics.type,parentSchema:schema39.properties.hpaSpec.properties.metrics,data:data6};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data3.metricsv2 !== undefined && func0.call(data3, "metricsv2")){
let data8 = data3.metricsv2;
if(Array.isArray(data8)){
const len1 = data8.length;
for(let i1=0; i1<len1; i1++){
let data9 = data8[i1];
if(!(data9 && typeof data9 == "object" && !Array.isArray(data9))){
const err16 = {instancePath:instancePath+"/hpaSpec/metricsv2/" + i1,schemaPath:"#/properties/hpaSpec/properties/metricsv2/items/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.hpaSpec.properties.metricsv2.items.type,parentSchema:schema39.properties.hpaSpec.properties.metricsv2.items,data:data9};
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
const err17 = {instancePath:instancePath+"/hpaSpec/metricsv2",schemaPath:"#/properties/hpaSpec/properties/metricsv2/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema39.properties.hpaSpec.properties.metricsv2.type,parentSchema:schema39.properties.hpaSpec.properties.metricsv2,data:data8};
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
const err18 = {instancePath:instancePath+"/hpaSpec",schemaPath:"#/properties/hpaSpec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.hpaSpec.type,parentSchema:schema39.properties.hpaSpec,data:data3};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
if(data.pdbSpec !== undefined && func0.call(data, "pdbSpec")){
let data10 = data.pdbSpec;
if(data10 && typeof data10 == "object" && !Array.isArray(data10)){
for(const key2 of Object.keys(data10)){
if(!((key2 === "minAvailable") || (key2 === "maxUnavailable"))){
const err19 = {instancePath:instancePath+"/pdbSpec",schemaPath:"#/properties/pdbSpec/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key2},message:"must NOT have additional properties",schema:false,parentSchema:schema39.properties.pdbSpec,data:data10};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
if(data10.minAvailable !== undefined && func0.call(data10, "minAvailable")){
let data11 = data10.minAvailable;
if((!(((typeof data11 == "number") && (!(data11 % 1) && !isNaN(data11))) && (isFinite(data11)))) && (typeof data11 !== "string")){
const err20 = {instancePath:instancePath+"/pdbSpec/minAvailable",schemaPath:"#/properties/pdbSpec/properties/minAvailable/type",keyword:"type",params:{type: schema39.properties.pdbSpec.properties.minAvailable.type},message:"must be integer,string",schema:schema39.properties.pdbSpec.properties.minAvailable.type,parentSchema:schema39.properties.pdbSpec.properties.minAvailable,data:data11};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
if(data10.maxUnavailable !== undefined && func0.call(data10, "maxUnavailable")){
let data12 = data10.maxUnavailable;
if((!(((typeof data12 == "number") && (!(data12 % 1) && !isNaN(data12))) && (isFinite(data12)))) && (typeof data12 !== "string")){
const err21 = {instancePath:instancePath+"/pdbSpec/maxUnavailable",schemaPath:"#/properties/pdbSpec/properties/maxUnavailable/type",keyword:"type",params:{type: schema39.properties.pdbSpec.properties.maxUnavailable.type},message:"must be integer,string",schema:schema39.properties.pdbSpec.properties.maxUnavailable.type,parentSchema:schema39.properties.pdbSpec.properties.maxUnavailable,data:data12};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
}
else {
const err22 = {instancePath:instancePath+"/pdbSpec",schemaPath:"#/properties/pdbSpec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.pdbSpec.type,parentSchema:schema39.properties.pdbSpec,data:data10};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
}
if(data.kedaSpec !== undefined && func0.call(data, "kedaSpec")){
if(!(validate27(data.kedaSpec, {instancePath:instancePath+"/kedaSpec",parentData:data,parentDataProperty:"kedaSpec",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate27.errors : vErrors.concat(validate27.errors);
errors = vErrors.length;
}
}
}
else {
const err23 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.type,parentSchema:schema39,data};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
validate26.errors = vErrors;
return errors === 0;
}
validate26.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};

const schema52 = {"type":"object","additionalProperties":false,"properties":{"type":{"type":"string"},"modelUri":{"type":"string"},"serviceAccountName":{"type":"string"},"envSecretRefName":{"type":"string"},"storageInitializerImage":{"type":"string"},"containerSpec":{"type":"object"},"config":{"type":"object","additionalProperties":{"type":"string"}},"endpoint":{"$ref":"#/$defs/endpoint"},"replicas":{"$ref":"#/$defs/count"},"initParameters":{"type":"string"}}};

function validate30(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate30.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 of Object.keys(data)){
if(!(func0.call(schema52.properties, key0))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema52,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.type !== undefined && func0.call(data, "type")){
let data0 = data.type;
if(typeof data0 !== "string"){
const err1 = {instancePath:instancePath+"/type",schemaPath:"#/properties/type/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema52.properties.type.type,parentSchema:schema52.properties.type,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.modelUri !== undefined && func0.call(data, "modelUri")){
let data1 = data.modelUri;
if(typeof data1 !== "string"){
const err2 = {instancePath:instancePath+"/modelUri",schemaPath:"#/properties/modelUri/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema52.properties.modelUri.type,parentSchema:schema52.properties.modelUri,data:data1};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.serviceAccountName !== undefined && func0.call(data, "serviceAccountName")){
let data2 = data.serviceAccountName;
if(typeof data2 !== "string"){
const err3 = {instancePath:instancePath+"/serviceAccountName",schemaPath:"#/properties/serviceAccountName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema52.properties.serviceAccountName.type,parentSchema:schema52.properties.serviceAccountName,data:data2};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.envSecretRefName !== undefined && func0.call(data, "envSecretRefName")){
let data3 = data.envSecretRefName;
if(typeof data3 !== "string"){
const err4 = {instancePath:instancePath+"/envSecretRefName",schemaPath:"#/properties/envSecretRefName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema52.properties.envSecretRefName.type,parentSchema:schema52.properties.envSecretRefName,data:data3};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data.storageInitializerImage !== undefined && func0.call(data, "storageInitializerImage")){
let data4 = data.storageInitializerImage;
if(typeof data4 !== "string"){
const err5 = {instancePath:instancePath+"/storageInitializerImage",schemaPath:"#/properties/storageInitializerImage/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema52.properties.storageInitializerImage.type,parentSchema:schema52.properties.storageInitializerImage,data:data4};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data.containerSpec !== undefined && func0.call(data, "containerSpec")){
let data5 = data.containerSpec;
if(!(data5 && typeof data5 == "object" && !Array.isArray(data5))){
const err6 = {instancePath:instancePath+"/containerSpec",schemaPath:"#/properties/containerSpec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema52.properties.containerSpec.type,parentSchema:schema52.properties.containerSpec,data:data5};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
if(data.config !== undefined && func0.call(data, "config")){
let data6 = data.config;
if(data6 && typeof data6 == "object" && !Array.isArray(data6)){
for(const key1 of Object.keys(data6)){
let data7 = data6[key1];
if(typeof data7 !== "string"){
const err7 = {instancePath:instancePath+"/config/" + key1.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/config/additionalProperties/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema52.properties.config.additionalProperties.type,parentSchema:schema52.properties.config.additionalProperties,data:data7};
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
else {
const err8 = {instancePath:instancePath+"/config",schemaPath:"#/properties/config/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema52.properties.config.type,parentSchema:schema52.properties.config,data:data6};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
if(data.endpoint !== undefined && func0.call(data, "endpoint")){
if(!(validate23(data.endpoint, {instancePath:instancePath+"/endpoint",parentData:data,parentDataProperty:"endpoint",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate23.errors : vErrors.concat(validate23.errors);
errors = vErrors.length;
}
}
if(data.replicas !== undefined && func0.call(data, "replicas")){
let data9 = data.replicas;
if(!(((typeof data9 == "number") && (!(data9 % 1) && !isNaN(data9))) && (isFinite(data9)))){
const err9 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data9};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
if((typeof data9 == "number") && (isFinite(data9))){
if(data9 > 2147483647 || isNaN(data9)){
const err10 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data9};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
if(data9 < 0 || isNaN(data9)){
const err11 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data9};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
}
if(data.initParameters !== undefined && func0.call(data, "initParameters")){
let data10 = data.initParameters;
if(typeof data10 !== "string"){
const err12 = {instancePath:instancePath+"/initParameters",schemaPath:"#/properties/initParameters/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema52.properties.initParameters.type,parentSchema:schema52.properties.initParameters,data:data10};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
}
else {
const err13 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema52.type,parentSchema:schema52,data};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
validate30.errors = vErrors;
return errors === 0;
}
validate30.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};


function validate21(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate21.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
if((data.name === undefined) || (!(func0.call(data, "name")))){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "name"},message:"must have required property '"+"name"+"'",schema:schema33.required,parentSchema:schema33,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((data.graph === undefined) || (!(func0.call(data, "graph")))){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "graph"},message:"must have required property '"+"graph"+"'",schema:schema33.required,parentSchema:schema33,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!(func0.call(schema33.properties, key0))){
const err2 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema33,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.name !== undefined && func0.call(data, "name")){
let data0 = data.name;
if(typeof data0 !== "string"){
const err3 = {instancePath:instancePath+"/name",schemaPath:"#/properties/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.properties.name.type,parentSchema:schema33.properties.name,data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.graph !== undefined && func0.call(data, "graph")){
if(!(validate22(data.graph, {instancePath:instancePath+"/graph",parentData:data,parentDataProperty:"graph",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate22.errors : vErrors.concat(validate22.errors);
errors = vErrors.length;
}
}
if(data.componentSpecs !== undefined && func0.call(data, "componentSpecs")){
let data2 = data.componentSpecs;
if(Array.isArray(data2)){
const len0 = data2.length;
for(let i0=0; i0<len0; i0++){
if(!(validate26(data2[i0], {instancePath:instancePath+"/componentSpecs/" + i0,parentData:data2,parentDataProperty:i0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate26.errors : vErrors.concat(validate26.errors);
errors = vErrors.length;
}
}
}
else {
const err4 = {instancePath:instancePath+"/componentSpecs",schemaPath:"#/properties/componentSpecs/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema33.properties.componentSpecs.type,parentSchema:schema33.properties.componentSpecs,data:data2};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data.replicas !== undefined && func0.call(data, "replicas")){
let data4 = data.replicas;
if(!(((typeof data4 == "number") && (!(data4 % 1) && !isNaN(data4))) && (isFinite(data4)))){
const err5 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data4};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
if((typeof data4 == "number") && (isFinite(data4))){
if(data4 > 2147483647 || isNaN(data4)){
const err6 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data4};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
if(data4 < 0 || isNaN(data4)){
const err7 = {instancePath:instancePath+"/replicas",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data4};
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
if(data.traffic !== undefined && func0.call(data, "traffic")){
let data5 = data.traffic;
if(!(((typeof data5 == "number") && (!(data5 % 1) && !isNaN(data5))) && (isFinite(data5)))){
const err8 = {instancePath:instancePath+"/traffic",schemaPath:"#/properties/traffic/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema33.properties.traffic.type,parentSchema:schema33.properties.traffic,data:data5};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
if((typeof data5 == "number") && (isFinite(data5))){
if(data5 > 100 || isNaN(data5)){
const err9 = {instancePath:instancePath+"/traffic",schemaPath:"#/properties/traffic/maximum",keyword:"maximum",params:{comparison: "<=", limit: 100},message:"must be <= 100",schema:100,parentSchema:schema33.properties.traffic,data:data5};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
if(data5 < 0 || isNaN(data5)){
const err10 = {instancePath:instancePath+"/traffic",schemaPath:"#/properties/traffic/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema33.properties.traffic,data:data5};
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
if(data.shadow !== undefined && func0.call(data, "shadow")){
let data6 = data.shadow;
if(typeof data6 !== "boolean"){
const err11 = {instancePath:instancePath+"/shadow",schemaPath:"#/properties/shadow/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema33.properties.shadow.type,parentSchema:schema33.properties.shadow,data:data6};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data.progressDeadlineSeconds !== undefined && func0.call(data, "progressDeadlineSeconds")){
let data7 = data.progressDeadlineSeconds;
if(!(((typeof data7 == "number") && (!(data7 % 1) && !isNaN(data7))) && (isFinite(data7)))){
const err12 = {instancePath:instancePath+"/progressDeadlineSeconds",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data7};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
if((typeof data7 == "number") && (isFinite(data7))){
if(data7 > 2147483647 || isNaN(data7)){
const err13 = {instancePath:instancePath+"/progressDeadlineSeconds",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data7};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
if(data7 < 0 || isNaN(data7)){
const err14 = {instancePath:instancePath+"/progressDeadlineSeconds",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data7};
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
if(data.engineResources !== undefined && func0.call(data, "engineResources")){
let data8 = data.engineResources;
if(!(data8 && typeof data8 == "object" && !Array.isArray(data8))){
const err15 = {instancePath:instancePath+"/engineResources",schemaPath:"#/properties/engineResources/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.properties.engineResources.type,parentSchema:schema33.properties.engineResources,data:data8};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data.svcOrchSpec !== undefined && func0.call(data, "svcOrchSpec")){
let data9 = data.svcOrchSpec;
if(data9 && typeof data9 == "object" && !Array.isArray(data9)){
for(const key1 of Object.keys(data9)){
if(!(((key1 === "resources") || (key1 === "env")) || (key1 === "replicas"))){
const err16 = {instancePath:instancePath+"/svcOrchSpec",schemaPath:"#/properties/svcOrchSpec/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},message:"must NOT have additional properties",schema:false,parentSchema:schema33.properties.svcOrchSpec,data:data9};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
if(data9.resources !== undefined && func0.call(data9, "resources")){
let data10 = data9.resources;
if(!(data10 && typeof data10 == "object" && !Array.isArray(data10))){
const err17 = {instancePath:instancePath+"/svcOrchSpec/resources",schemaPath:"#/properties/svcOrchSpec/properties/resources/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.properties.svcOrchSpec.properties.resources.type,parentSchema:schema33.properties.svcOrchSpec.properties.resources,data:data10};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data9.env !== undefined && func0.call(data9, "env")){
let data11 = data9.env;
if(Array.isArray(data11)){
const len1 = data11.length;
for(let i1=0; i1<len1; i1++){
let data12 = data11[i1];
if(!(data12 && typeof data12 == "object" && !Array.isArray(data12))){
const err18 = {instancePath:instancePath+"/svcOrchSpec/env/" + i1,schemaPath:"#/properties/svcOrchSpec/properties/env/items/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.properties.svcOrchSpec.properties.env.items.type,parentSchema:schema33.properties.svcOrchSpec.properties.env.items,data:data12};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
}
else {
const err19 = {instancePath:instancePath+"/svcOrchSpec/env",schemaPath:"#/properties/svcOrchSpec/properties/env/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema33.properties.svcOrchSpec.properties.env.type,parentSchema:schema33.properties.svcOrchSpec.properties.env,data:data11};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
if(data9.replicas !== undefined && func0.call(data9, "replicas")){
let data13 = data9.replicas;
if(!(((typeof data13 == "number") && (!(data13 % 1) && !isNaN(data13))) && (isFinite(data13)))){
const err20 = {instancePath:instancePath+"/svcOrchSpec/replicas",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data13};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
if((typeof data13 == "number") && (isFinite(data13))){
if(data13 > 2147483647 || isNaN(data13)){
const err21 = {instancePath:instancePath+"/svcOrchSpec/replicas",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data13};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
if(data13 < 0 || isNaN(data13)){
const err22 = {instancePath:instancePath+"/svcOrchSpec/replicas",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data13};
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
const err23 = {instancePath:instancePath+"/svcOrchSpec",schemaPath:"#/properties/svcOrchSpec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.properties.svcOrchSpec.type,parentSchema:schema33.properties.svcOrchSpec,data:data9};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
}
if(data.explainer !== undefined && func0.call(data, "explainer")){
if(!(validate30(data.explainer, {instancePath:instancePath+"/explainer",parentData:data,parentDataProperty:"explainer",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate30.errors : vErrors.concat(validate30.errors);
errors = vErrors.length;
}
}
if(data.ssl !== undefined && func0.call(data, "ssl")){
let data15 = data.ssl;
if(data15 && typeof data15 == "object" && !Array.isArray(data15)){
for(const key2 of Object.keys(data15)){
if(!(key2 === "certSecretName")){
const err24 = {instancePath:instancePath+"/ssl",schemaPath:"#/properties/ssl/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key2},message:"must NOT have additional properties",schema:false,parentSchema:schema33.properties.ssl,data:data15};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
if(data15.certSecretName !== undefined && func0.call(data15, "certSecretName")){
let data16 = data15.certSecretName;
if(typeof data16 !== "string"){
const err25 = {instancePath:instancePath+"/ssl/certSecretName",schemaPath:"#/properties/ssl/properties/certSecretName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.properties.ssl.properties.certSecretName.type,parentSchema:schema33.properties.ssl.properties.certSecretName,data:data16};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
}
else {
const err26 = {instancePath:instancePath+"/ssl",schemaPath:"#/properties/ssl/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.properties.ssl.type,parentSchema:schema33.properties.ssl,data:data15};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
}
}
else {
const err27 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.type,parentSchema:schema33,data};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
validate21.errors = vErrors;
return errors === 0;
}
validate21.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};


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
if((data.apiVersion === undefined) || (!(func0.call(data, "apiVersion")))){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "apiVersion"},message:"must have required property '"+"apiVersion"+"'",schema:schema31.required,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((data.metadata === undefined) || (!(func0.call(data, "metadata")))){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "metadata"},message:"must have required property '"+"metadata"+"'",schema:schema31.required,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if((data.spec === undefined) || (!(func0.call(data, "spec")))){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "spec"},message:"must have required property '"+"spec"+"'",schema:schema31.required,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!(((((key0 === "apiVersion") || (key0 === "kind")) || (key0 === "metadata")) || (key0 === "spec")) || (key0 === "status"))){
const err3 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.apiVersion !== undefined && func0.call(data, "apiVersion")){
let data0 = data.apiVersion;
if(!(((data0 === "machinelearning.seldon.io/v1") || (data0 === "machinelearning.seldon.io/v1alpha2")) || (data0 === "machinelearning.seldon.io/v1alpha3"))){
const err4 = {instancePath:instancePath+"/apiVersion",schemaPath:"#/properties/apiVersion/enum",keyword:"enum",params:{allowedValues: schema31.properties.apiVersion.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.apiVersion.enum,parentSchema:schema31.properties.apiVersion,data:data0};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data.kind !== undefined && func0.call(data, "kind")){
let data1 = data.kind;
if(!(data1 === "SeldonDeployment")){
const err5 = {instancePath:instancePath+"/kind",schemaPath:"#/properties/kind/enum",keyword:"enum",params:{allowedValues: schema31.properties.kind.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.kind.enum,parentSchema:schema31.properties.kind,data:data1};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data.metadata !== undefined && func0.call(data, "metadata")){
let data2 = data.metadata;
if(data2 && typeof data2 == "object" && !Array.isArray(data2)){
if((data2.name === undefined) || (!(func0.call(data2, "name")))){
const err6 = {instancePath:instancePath+"/metadata",schemaPath:"#/properties/metadata/required",keyword:"required",params:{missingProperty: "name"},message:"must have required property '"+"name"+"'",schema:schema31.properties.metadata.required,parentSchema:schema31.properties.metadata,data:data2};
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
const err7 = {instancePath:instancePath+"/metadata",schemaPath:"#/properties/metadata/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.metadata.type,parentSchema:schema31.properties.metadata,data:data2};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data.spec !== undefined && func0.call(data, "spec")){
let data3 = data.spec;
if(data3 && typeof data3 == "object" && !Array.isArray(data3)){
if((data3.predictors === undefined) || (!(func0.call(data3, "predictors")))){
const err8 = {instancePath:instancePath+"/spec",schemaPath:"#/properties/spec/required",keyword:"required",params:{missingProperty: "predictors"},message:"must have required property '"+"predictors"+"'",schema:schema31.properties.spec.required,parentSchema:schema31.properties.spec,data:data3};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
for(const key1 of Object.keys(data3)){
if(!(func0.call(schema31.properties.spec.properties, key1))){
const err9 = {instancePath:instancePath+"/spec",schemaPath:"#/properties/spec/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.spec,data:data3};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
if(data3.name !== undefined && func0.call(data3, "name")){
let data4 = data3.name;
if(typeof data4 !== "string"){
const err10 = {instancePath:instancePath+"/spec/name",schemaPath:"#/properties/spec/properties/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.spec.properties.name.type,parentSchema:schema31.properties.spec.properties.name,data:data4};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
if(data3.oauth_key !== undefined && func0.call(data3, "oauth_key")){
let data5 = data3.oauth_key;
if(typeof data5 !== "string"){
const err11 = {instancePath:instancePath+"/spec/oauth_key",schemaPath:"#/properties/spec/properties/oauth_key/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.spec.properties.oauth_key.type,parentSchema:schema31.properties.spec.properties.oauth_key,data:data5};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data3.oauth_secret !== undefined && func0.call(data3, "oauth_secret")){
let data6 = data3.oauth_secret;
if(typeof data6 !== "string"){
const err12 = {instancePath:instancePath+"/spec/oauth_secret",schemaPath:"#/properties/spec/properties/oauth_secret/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.spec.properties.oauth_secret.type,parentSchema:schema31.properties.spec.properties.oauth_secret,data:data6};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
if(data3.protocol !== undefined && func0.call(data3, "protocol")){
let data7 = data3.protocol;
if(!((((data7 === "seldon") || (data7 === "tensorflow")) || (data7 === "v2")) || (data7 === "kfserving"))){
const err13 = {instancePath:instancePath+"/spec/protocol",schemaPath:"#/properties/spec/properties/protocol/enum",keyword:"enum",params:{allowedValues: schema31.properties.spec.properties.protocol.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.spec.properties.protocol.enum,parentSchema:schema31.properties.spec.properties.protocol,data:data7};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data3.transport !== undefined && func0.call(data3, "transport")){
let data8 = data3.transport;
if(!((data8 === "rest") || (data8 === "grpc"))){
const err14 = {instancePath:instancePath+"/spec/transport",schemaPath:"#/properties/spec/properties/transport/enum",keyword:"enum",params:{allowedValues: schema31.properties.spec.properties.transport.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.spec.properties.transport.enum,parentSchema:schema31.properties.spec.properties.transport,data:data8};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
if(data3.serverType !== undefined && func0.call(data3, "serverType")){
let data9 = data3.serverType;
if(!((data9 === "rpc") || (data9 === "kafka"))){
const err15 = {instancePath:instancePath+"/spec/serverType",schemaPath:"#/properties/spec/properties/serverType/enum",keyword:"enum",params:{allowedValues: schema31.properties.spec.properties.serverType.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.spec.properties.serverType.enum,parentSchema:schema31.properties.spec.properties.serverType,data:data9};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data3.replicas !== undefined && func0.call(data3, "replicas")){
let data10 = data3.replicas;
if(!(((typeof data10 == "number") && (!(data10 % 1) && !isNaN(data10))) && (isFinite(data10)))){
const err16 = {instancePath:instancePath+"/spec/replicas",schemaPath:"#/$defs/count/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema32.type,parentSchema:schema32,data:data10};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
if((typeof data10 == "number") && (isFinite(data10))){
if(data10 > 2147483647 || isNaN(data10)){
const err17 = {instancePath:instancePath+"/spec/replicas",schemaPath:"#/$defs/count/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data10};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
if(data10 < 0 || isNaN(data10)){
const err18 = {instancePath:instancePath+"/spec/replicas",schemaPath:"#/$defs/count/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data10};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
}
if(data3.predictors !== undefined && func0.call(data3, "predictors")){
let data11 = data3.predictors;
if(Array.isArray(data11)){
if(data11.length < 1){
const err19 = {instancePath:instancePath+"/spec/predictors",schemaPath:"#/properties/spec/properties/predictors/minItems",keyword:"minItems",params:{limit: 1},message:"must NOT have fewer than 1 items",schema:1,parentSchema:schema31.properties.spec.properties.predictors,data:data11};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
const len0 = data11.length;
for(let i0=0; i0<len0; i0++){
if(!(validate21(data11[i0], {instancePath:instancePath+"/spec/predictors/" + i0,parentData:data11,parentDataProperty:i0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate21.errors : vErrors.concat(validate21.errors);
errors = vErrors.length;
}
}
}
else {
const err20 = {instancePath:instancePath+"/spec/predictors",schemaPath:"#/properties/spec/properties/predictors/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema31.properties.spec.properties.predictors.type,parentSchema:schema31.properties.spec.properties.predictors,data:data11};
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
else {
const err21 = {instancePath:instancePath+"/spec",schemaPath:"#/properties/spec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.spec.type,parentSchema:schema31.properties.spec,data:data3};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
}
else {
const err22 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.type,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
validate20.errors = vErrors;
return errors === 0;
}
validate20.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};
export default validate20 as Validator;
