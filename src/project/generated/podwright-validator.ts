// Generated from schemas/podwright.schema.json by `npm run generate:validators`. Do not edit.
// @ts-nocheck
import type { Validator } from '../../compile/schema-findings.js';
const schema31 = {"$schema":"https://json-schema.org/draft/2020-12/schema","title":"podwright.yaml","description":"The settings of a podwright project. Every key is optional, and a flag beats the key of the same meaning.","type":"object","additionalProperties":false,"properties":{"$schema":{"description":"Where an editor finds this schema.","type":"string"},"labels":{"description":"Labels for every generated object and pod. A workload's own labels override them.","type":"object","additionalProperties":{"type":"string"}},"annotations":{"description":"Annotations for every generated object and pod. A workload's own annotations override them.","type":"object","additionalProperties":{"type":"string"}},"namespace":{"description":"The namespace of generated objects.","type":"string","pattern":"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$","patternErrorMessage":"must be at most 63 lower-case letters, digits or \"-\", and start and end with a letter or digit"},"kubernetesVersion":{"description":"The Kubernetes release to check against. Quote it, since YAML reads a bare 1.30 as the number 1.3.","type":"string","pattern":"^v?1\\.\\d+([.+-].*)?$","patternErrorMessage":"must be a Kubernetes version, such as \"1.34\"","examples":["1.34"]},"featureGates":{"description":"Feature gates that the cluster sets differently from the release's defaults.","type":"object","additionalProperties":{"type":"boolean"}},"check":{"description":"Settings of the checks, which \"check\" and \"generate\" both run.","type":"object","additionalProperties":false,"properties":{"podSecurity":{"description":"The Pod Security level of namespaces that do not name their own.","enum":["privileged","baseline","restricted"]},"crds":{"description":"Files or folders of CustomResourceDefinitions, relative to the project.","type":"array","items":{"type":"string"}},"rules":{"description":"Silences or re-grades rules, by name.","type":"object","additionalProperties":{"enum":["off","note","warning","error"]}}}},"rehearse":{"description":"Settings of rehearsals.","type":"object","additionalProperties":false,"properties":{"minAvailable":{"description":"The fewest ready pods that each workload must keep: a number, or a share such as \"50%\".","type":["integer","string"],"minimum":0,"pattern":"^(100|[1-9]?\\d)%$","patternErrorMessage":"must be a number of pods, or a share from \"0%\" to \"100%\""},"rules":{"description":"Silences or re-grades the findings of rehearsals, by rule.","type":"object","additionalProperties":{"enum":["off","note","warning","error"]}}}},"seldon":{"description":"What the Seldon Core operator takes from its own configuration. The defaults are those of its Helm chart at 1.17.1.","type":"object","additionalProperties":false,"properties":{"defaultUserID":{"description":"The user of pods that have no securityContext. With null, none is set, as OpenShift needs.","$ref":"#/$defs/user","default":8888},"deploymentNameAsPrefix":{"description":"Starts a Deployment name that is too long with the name of the SeldonDeployment, not with \"seldon\".","type":"boolean","default":false},"executor":{"description":"The container that takes requests and calls the graph.","type":"object","additionalProperties":false,"properties":{"image":{"description":"Its image.","$ref":"#/$defs/image","default":"seldonio/seldon-core-executor:1.17.1"},"imagePullPolicy":{"description":"When the image is pulled.","enum":["Always","IfNotPresent","Never"],"default":"IfNotPresent"},"user":{"description":"Its user. With null, none is set.","$ref":"#/$defs/user","default":8888},"serviceAccountName":{"description":"The account of an executor in a pod of its own.","type":"string","default":"default"},"httpPort":{"description":"Where it and the Service of each predictor take HTTP.","$ref":"#/$defs/port","default":8000},"grpcPort":{"description":"Where they take gRPC.","$ref":"#/$defs/port","default":5001},"metricsPortName":{"description":"The name of its HTTP port, which also serves its metrics.","$ref":"#/$defs/portName","default":"metrics"},"prometheusPath":{"description":"Where it and the models serve metrics.","type":"string","default":"/prometheus"},"fullHealthChecks":{"description":"Asks each model for its health, where otherwise it only connects.","type":"boolean","default":false},"resources":{"description":"For predictors without svcOrchSpec.resources. Replaces the default whole.","$ref":"#/$defs/resources","default":{"requests":{"cpu":"500m","memory":"512Mi"},"limits":{"cpu":"500m","memory":"512Mi"}}},"loggerEndpoint":{"description":"Where payloads go when a logger names no url.","type":"string","default":"http://default-broker"},"loggerQueueSize":{"description":"How many payloads may wait to be logged.","type":"integer","minimum":0,"default":10000},"loggerWriteTimeoutMs":{"description":"How long a payload may wait for room in that queue.","type":"integer","minimum":0,"default":2000}}},"predictiveUnit":{"description":"The containers of the graph.","type":"object","additionalProperties":false,"properties":{"httpPort":{"description":"The HTTP port of the first container. Each further one takes the next.","$ref":"#/$defs/port","default":9000},"grpcPort":{"description":"The same for gRPC.","$ref":"#/$defs/port","default":9500},"metricsPort":{"description":"The same for metrics.","$ref":"#/$defs/port","default":6000},"metricsPortName":{"description":"The name of the metrics port.","$ref":"#/$defs/portName","default":"metrics"},"defaultEnvSecretRefName":{"description":"The Secret with storage credentials, for nodes that name none.","type":"string","default":""}}},"storageInitializer":{"description":"The init container that downloads a model.","type":"object","additionalProperties":false,"properties":{"image":{"description":"Its image.","$ref":"#/$defs/image","default":"seldonio/rclone-storage-initializer:1.17.1"},"resources":{"description":"Its requests and limits. Replaces the default whole.","$ref":"#/$defs/resources","default":{"requests":{"cpu":"100m","memory":"100Mi"},"limits":{"cpu":"1","memory":"1Gi"}}}}},"explainer":{"description":"The images of explainers.","type":"object","additionalProperties":false,"properties":{"image":{"description":"For the seldon and tensorflow protocols.","$ref":"#/$defs/image","default":"seldonio/alibiexplainer:1.17.1"},"imageV2":{"description":"For the v2 protocol.","$ref":"#/$defs/image","default":"seldonio/mlserver:1.3.5-alibi-explain"}}},"servers":{"description":"The images of prepackaged servers, by implementation and then protocol. A new name adds a server.","type":"object","additionalProperties":{"type":"object","additionalProperties":false,"properties":{"seldon":{"$ref":"#/$defs/image"},"tensorflow":{"$ref":"#/$defs/image"},"v2":{"$ref":"#/$defs/image"}}},"examples":[{"SKLEARN_SERVER":{"v2":"seldonio/mlserver:1.3.5-sklearn"}}]},"istio":{"description":"Routing through Istio.","type":"object","additionalProperties":false,"properties":{"enabled":{"description":"Adds VirtualServices and DestinationRules.","type":"boolean","default":false},"gateway":{"description":"The Gateway that they attach to.","type":"string","default":"istio-system/seldon-gateway"},"tlsMode":{"description":"How the mesh connects to predictors. Empty leaves that to the mesh.","enum":["","DISABLE","SIMPLE","MUTUAL","ISTIO_MUTUAL"],"default":""}}},"ambassador":{"description":"Routing through Ambassador or Emissary.","type":"object","additionalProperties":false,"properties":{"enabled":{"description":"Adds Mappings.","type":"boolean","default":false},"version":{"description":"v2 writes them as objects, and v1 as an annotation on each Service.","enum":["v1","v2"],"default":"v2"},"singleNamespace":{"description":"Also routes the path that leaves the namespace out.","type":"boolean","default":false}}}}}},"$defs":{"image":{"type":"string","pattern":"^\\S+$","patternErrorMessage":"must name an image"},"user":{"type":["integer","null"],"minimum":0,"maximum":2147483647,"errorMessage":"must be from 0 to 2147483647"},"port":{"type":"integer","minimum":1,"maximum":65535,"errorMessage":"must be a port from 1 to 65535"},"portName":{"type":"string","pattern":"^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$","patternErrorMessage":"must be at most 15 lower-case letters, digits or \"-\", and start with a letter"},"resources":{"type":"object","additionalProperties":false,"properties":{"requests":{"type":"object","additionalProperties":{"type":["string","number"],"minimum":0,"pattern":"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$","patternErrorMessage":"must be a quantity such as 500m or 1Gi"}},"limits":{"type":"object","additionalProperties":{"type":["string","number"],"minimum":0,"pattern":"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$","patternErrorMessage":"must be a quantity such as 500m or 1Gi"}}}}}};
const schema32 = {"type":["integer","null"],"minimum":0,"maximum":2147483647,"errorMessage":"must be from 0 to 2147483647"};
const schema33 = {"type":"string","pattern":"^\\S+$","patternErrorMessage":"must name an image"};
const schema35 = {"type":"integer","minimum":1,"maximum":65535,"errorMessage":"must be a port from 1 to 65535"};
const schema37 = {"type":"string","pattern":"^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$","patternErrorMessage":"must be at most 15 lower-case letters, digits or \"-\", and start with a letter"};
const schema38 = {"type":"object","additionalProperties":false,"properties":{"requests":{"type":"object","additionalProperties":{"type":["string","number"],"minimum":0,"pattern":"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$","patternErrorMessage":"must be a quantity such as 500m or 1Gi"}},"limits":{"type":"object","additionalProperties":{"type":["string","number"],"minimum":0,"pattern":"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$","patternErrorMessage":"must be a quantity such as 500m or 1Gi"}}}};
const func0 = Object.prototype.hasOwnProperty;
const pattern4 = new RegExp("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$", "u");
const pattern5 = new RegExp("^v?1\\.\\d+([.+-].*)?$", "u");
const pattern6 = new RegExp("^(100|[1-9]?\\d)%$", "u");
const pattern7 = new RegExp("^\\S+$", "u");
const pattern8 = new RegExp("^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$", "u");
const pattern9 = new RegExp("^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$", "u");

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
if(!(func0.call(schema31.properties, key0))){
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
if(!((key6 === "minAvailable") || (key6 === "rules"))){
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
if(data15.rules !== undefined && func0.call(data15, "rules")){
let data17 = data15.rules;
if(data17 && typeof data17 == "object" && !Array.isArray(data17)){
for(const key7 of Object.keys(data17)){
let data18 = data17[key7];
if(!((((data18 === "off") || (data18 === "note")) || (data18 === "warning")) || (data18 === "error"))){
const err23 = {instancePath:instancePath+"/rehearse/rules/" + key7.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/rehearse/properties/rules/additionalProperties/enum",keyword:"enum",params:{allowedValues: schema31.properties.rehearse.properties.rules.additionalProperties.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.rehearse.properties.rules.additionalProperties.enum,parentSchema:schema31.properties.rehearse.properties.rules.additionalProperties,data:data18};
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
const err24 = {instancePath:instancePath+"/rehearse/rules",schemaPath:"#/properties/rehearse/properties/rules/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.rehearse.properties.rules.type,parentSchema:schema31.properties.rehearse.properties.rules,data:data17};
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
const err25 = {instancePath:instancePath+"/rehearse",schemaPath:"#/properties/rehearse/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.rehearse.type,parentSchema:schema31.properties.rehearse,data:data15};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
if(data.seldon !== undefined && func0.call(data, "seldon")){
let data19 = data.seldon;
if(data19 && typeof data19 == "object" && !Array.isArray(data19)){
for(const key8 of Object.keys(data19)){
if(!(func0.call(schema31.properties.seldon.properties, key8))){
const err26 = {instancePath:instancePath+"/seldon",schemaPath:"#/properties/seldon/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key8},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon,data:data19};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
}
if(data19.defaultUserID !== undefined && func0.call(data19, "defaultUserID")){
let data20 = data19.defaultUserID;
if((!(((typeof data20 == "number") && (!(data20 % 1) && !isNaN(data20))) && (isFinite(data20)))) && (data20 !== null)){
const err27 = {instancePath:instancePath+"/seldon/defaultUserID",schemaPath:"#/$defs/user/type",keyword:"type",params:{type: schema32.type},message:"must be integer,null",schema:schema32.type,parentSchema:schema32,data:data20};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
if((typeof data20 == "number") && (isFinite(data20))){
if(data20 > 2147483647 || isNaN(data20)){
const err28 = {instancePath:instancePath+"/seldon/defaultUserID",schemaPath:"#/$defs/user/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data20};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
if(data20 < 0 || isNaN(data20)){
const err29 = {instancePath:instancePath+"/seldon/defaultUserID",schemaPath:"#/$defs/user/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data20};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
}
}
if(data19.deploymentNameAsPrefix !== undefined && func0.call(data19, "deploymentNameAsPrefix")){
let data21 = data19.deploymentNameAsPrefix;
if(typeof data21 !== "boolean"){
const err30 = {instancePath:instancePath+"/seldon/deploymentNameAsPrefix",schemaPath:"#/properties/seldon/properties/deploymentNameAsPrefix/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema31.properties.seldon.properties.deploymentNameAsPrefix.type,parentSchema:schema31.properties.seldon.properties.deploymentNameAsPrefix,data:data21};
if(vErrors === null){
vErrors = [err30];
}
else {
vErrors.push(err30);
}
errors++;
}
}
if(data19.executor !== undefined && func0.call(data19, "executor")){
let data22 = data19.executor;
if(data22 && typeof data22 == "object" && !Array.isArray(data22)){
for(const key9 of Object.keys(data22)){
if(!(func0.call(schema31.properties.seldon.properties.executor.properties, key9))){
const err31 = {instancePath:instancePath+"/seldon/executor",schemaPath:"#/properties/seldon/properties/executor/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key9},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon.properties.executor,data:data22};
if(vErrors === null){
vErrors = [err31];
}
else {
vErrors.push(err31);
}
errors++;
}
}
if(data22.image !== undefined && func0.call(data22, "image")){
let data23 = data22.image;
if(typeof data23 === "string"){
if(!pattern7.test(data23)){
const err32 = {instancePath:instancePath+"/seldon/executor/image",schemaPath:"#/$defs/image/pattern",keyword:"pattern",params:{pattern: "^\\S+$"},message:"must match pattern \""+"^\\S+$"+"\"",schema:"^\\S+$",parentSchema:schema33,data:data23};
if(vErrors === null){
vErrors = [err32];
}
else {
vErrors.push(err32);
}
errors++;
}
}
else {
const err33 = {instancePath:instancePath+"/seldon/executor/image",schemaPath:"#/$defs/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.type,parentSchema:schema33,data:data23};
if(vErrors === null){
vErrors = [err33];
}
else {
vErrors.push(err33);
}
errors++;
}
}
if(data22.imagePullPolicy !== undefined && func0.call(data22, "imagePullPolicy")){
let data24 = data22.imagePullPolicy;
if(!(((data24 === "Always") || (data24 === "IfNotPresent")) || (data24 === "Never"))){
const err34 = {instancePath:instancePath+"/seldon/executor/imagePullPolicy",schemaPath:"#/properties/seldon/properties/executor/properties/imagePullPolicy/enum",keyword:"enum",params:{allowedValues: schema31.properties.seldon.properties.executor.properties.imagePullPolicy.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.seldon.properties.executor.properties.imagePullPolicy.enum,parentSchema:schema31.properties.seldon.properties.executor.properties.imagePullPolicy,data:data24};
if(vErrors === null){
vErrors = [err34];
}
else {
vErrors.push(err34);
}
errors++;
}
}
if(data22.user !== undefined && func0.call(data22, "user")){
let data25 = data22.user;
if((!(((typeof data25 == "number") && (!(data25 % 1) && !isNaN(data25))) && (isFinite(data25)))) && (data25 !== null)){
const err35 = {instancePath:instancePath+"/seldon/executor/user",schemaPath:"#/$defs/user/type",keyword:"type",params:{type: schema32.type},message:"must be integer,null",schema:schema32.type,parentSchema:schema32,data:data25};
if(vErrors === null){
vErrors = [err35];
}
else {
vErrors.push(err35);
}
errors++;
}
if((typeof data25 == "number") && (isFinite(data25))){
if(data25 > 2147483647 || isNaN(data25)){
const err36 = {instancePath:instancePath+"/seldon/executor/user",schemaPath:"#/$defs/user/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},message:"must be <= 2147483647",schema:2147483647,parentSchema:schema32,data:data25};
if(vErrors === null){
vErrors = [err36];
}
else {
vErrors.push(err36);
}
errors++;
}
if(data25 < 0 || isNaN(data25)){
const err37 = {instancePath:instancePath+"/seldon/executor/user",schemaPath:"#/$defs/user/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema32,data:data25};
if(vErrors === null){
vErrors = [err37];
}
else {
vErrors.push(err37);
}
errors++;
}
}
}
if(data22.serviceAccountName !== undefined && func0.call(data22, "serviceAccountName")){
let data26 = data22.serviceAccountName;
if(typeof data26 !== "string"){
const err38 = {instancePath:instancePath+"/seldon/executor/serviceAccountName",schemaPath:"#/properties/seldon/properties/executor/properties/serviceAccountName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.seldon.properties.executor.properties.serviceAccountName.type,parentSchema:schema31.properties.seldon.properties.executor.properties.serviceAccountName,data:data26};
if(vErrors === null){
vErrors = [err38];
}
else {
vErrors.push(err38);
}
errors++;
}
}
if(data22.httpPort !== undefined && func0.call(data22, "httpPort")){
let data27 = data22.httpPort;
if(!(((typeof data27 == "number") && (!(data27 % 1) && !isNaN(data27))) && (isFinite(data27)))){
const err39 = {instancePath:instancePath+"/seldon/executor/httpPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema35.type,parentSchema:schema35,data:data27};
if(vErrors === null){
vErrors = [err39];
}
else {
vErrors.push(err39);
}
errors++;
}
if((typeof data27 == "number") && (isFinite(data27))){
if(data27 > 65535 || isNaN(data27)){
const err40 = {instancePath:instancePath+"/seldon/executor/httpPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema35,data:data27};
if(vErrors === null){
vErrors = [err40];
}
else {
vErrors.push(err40);
}
errors++;
}
if(data27 < 1 || isNaN(data27)){
const err41 = {instancePath:instancePath+"/seldon/executor/httpPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema35,data:data27};
if(vErrors === null){
vErrors = [err41];
}
else {
vErrors.push(err41);
}
errors++;
}
}
}
if(data22.grpcPort !== undefined && func0.call(data22, "grpcPort")){
let data28 = data22.grpcPort;
if(!(((typeof data28 == "number") && (!(data28 % 1) && !isNaN(data28))) && (isFinite(data28)))){
const err42 = {instancePath:instancePath+"/seldon/executor/grpcPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema35.type,parentSchema:schema35,data:data28};
if(vErrors === null){
vErrors = [err42];
}
else {
vErrors.push(err42);
}
errors++;
}
if((typeof data28 == "number") && (isFinite(data28))){
if(data28 > 65535 || isNaN(data28)){
const err43 = {instancePath:instancePath+"/seldon/executor/grpcPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema35,data:data28};
if(vErrors === null){
vErrors = [err43];
}
else {
vErrors.push(err43);
}
errors++;
}
if(data28 < 1 || isNaN(data28)){
const err44 = {instancePath:instancePath+"/seldon/executor/grpcPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema35,data:data28};
if(vErrors === null){
vErrors = [err44];
}
else {
vErrors.push(err44);
}
errors++;
}
}
}
if(data22.metricsPortName !== undefined && func0.call(data22, "metricsPortName")){
let data29 = data22.metricsPortName;
if(typeof data29 === "string"){
if(!pattern8.test(data29)){
const err45 = {instancePath:instancePath+"/seldon/executor/metricsPortName",schemaPath:"#/$defs/portName/pattern",keyword:"pattern",params:{pattern: "^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$"},message:"must match pattern \""+"^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$"+"\"",schema:"^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$",parentSchema:schema37,data:data29};
if(vErrors === null){
vErrors = [err45];
}
else {
vErrors.push(err45);
}
errors++;
}
}
else {
const err46 = {instancePath:instancePath+"/seldon/executor/metricsPortName",schemaPath:"#/$defs/portName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema37.type,parentSchema:schema37,data:data29};
if(vErrors === null){
vErrors = [err46];
}
else {
vErrors.push(err46);
}
errors++;
}
}
if(data22.prometheusPath !== undefined && func0.call(data22, "prometheusPath")){
let data30 = data22.prometheusPath;
if(typeof data30 !== "string"){
const err47 = {instancePath:instancePath+"/seldon/executor/prometheusPath",schemaPath:"#/properties/seldon/properties/executor/properties/prometheusPath/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.seldon.properties.executor.properties.prometheusPath.type,parentSchema:schema31.properties.seldon.properties.executor.properties.prometheusPath,data:data30};
if(vErrors === null){
vErrors = [err47];
}
else {
vErrors.push(err47);
}
errors++;
}
}
if(data22.fullHealthChecks !== undefined && func0.call(data22, "fullHealthChecks")){
let data31 = data22.fullHealthChecks;
if(typeof data31 !== "boolean"){
const err48 = {instancePath:instancePath+"/seldon/executor/fullHealthChecks",schemaPath:"#/properties/seldon/properties/executor/properties/fullHealthChecks/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema31.properties.seldon.properties.executor.properties.fullHealthChecks.type,parentSchema:schema31.properties.seldon.properties.executor.properties.fullHealthChecks,data:data31};
if(vErrors === null){
vErrors = [err48];
}
else {
vErrors.push(err48);
}
errors++;
}
}
if(data22.resources !== undefined && func0.call(data22, "resources")){
let data32 = data22.resources;
if(data32 && typeof data32 == "object" && !Array.isArray(data32)){
for(const key10 of Object.keys(data32)){
if(!((key10 === "requests") || (key10 === "limits"))){
const err49 = {instancePath:instancePath+"/seldon/executor/resources",schemaPath:"#/$defs/resources/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key10},message:"must NOT have additional properties",schema:false,parentSchema:schema38,data:data32};
if(vErrors === null){
vErrors = [err49];
}
else {
vErrors.push(err49);
}
errors++;
}
}
if(data32.requests !== undefined && func0.call(data32, "requests")){
let data33 = data32.requests;
if(data33 && typeof data33 == "object" && !Array.isArray(data33)){
for(const key11 of Object.keys(data33)){
let data34 = data33[key11];
if((typeof data34 !== "string") && (!((typeof data34 == "number") && (isFinite(data34))))){
const err50 = {instancePath:instancePath+"/seldon/executor/resources/requests/" + key11.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/requests/additionalProperties/type",keyword:"type",params:{type: schema38.properties.requests.additionalProperties.type},message:"must be string,number",schema:schema38.properties.requests.additionalProperties.type,parentSchema:schema38.properties.requests.additionalProperties,data:data34};
if(vErrors === null){
vErrors = [err50];
}
else {
vErrors.push(err50);
}
errors++;
}
if((typeof data34 == "number") && (isFinite(data34))){
if(data34 < 0 || isNaN(data34)){
const err51 = {instancePath:instancePath+"/seldon/executor/resources/requests/" + key11.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/requests/additionalProperties/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema38.properties.requests.additionalProperties,data:data34};
if(vErrors === null){
vErrors = [err51];
}
else {
vErrors.push(err51);
}
errors++;
}
}
if(typeof data34 === "string"){
if(!pattern9.test(data34)){
const err52 = {instancePath:instancePath+"/seldon/executor/resources/requests/" + key11.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/requests/additionalProperties/pattern",keyword:"pattern",params:{pattern: "^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"},message:"must match pattern \""+"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"+"\"",schema:"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$",parentSchema:schema38.properties.requests.additionalProperties,data:data34};
if(vErrors === null){
vErrors = [err52];
}
else {
vErrors.push(err52);
}
errors++;
}
}
}
}
else {
const err53 = {instancePath:instancePath+"/seldon/executor/resources/requests",schemaPath:"#/$defs/resources/properties/requests/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema38.properties.requests.type,parentSchema:schema38.properties.requests,data:data33};
if(vErrors === null){
vErrors = [err53];
}
else {
vErrors.push(err53);
}
errors++;
}
}
if(data32.limits !== undefined && func0.call(data32, "limits")){
let data35 = data32.limits;
if(data35 && typeof data35 == "object" && !Array.isArray(data35)){
for(const key12 of Object.keys(data35)){
let data36 = data35[key12];
if((typeof data36 !== "string") && (!((typeof data36 == "number") && (isFinite(data36))))){
const err54 = {instancePath:instancePath+"/seldon/executor/resources/limits/" + key12.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/limits/additionalProperties/type",keyword:"type",params:{type: schema38.properties.limits.additionalProperties.type},message:"must be string,number",schema:schema38.properties.limits.additionalProperties.type,parentSchema:schema38.properties.limits.additionalProperties,data:data36};
if(vErrors === null){
vErrors = [err54];
}
else {
vErrors.push(err54);
}
errors++;
}
if((typeof data36 == "number") && (isFinite(data36))){
if(data36 < 0 || isNaN(data36)){
const err55 = {instancePath:instancePath+"/seldon/executor/resources/limits/" + key12.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/limits/additionalProperties/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema38.properties.limits.additionalProperties,data:data36};
if(vErrors === null){
vErrors = [err55];
}
else {
vErrors.push(err55);
}
errors++;
}
}
if(typeof data36 === "string"){
if(!pattern9.test(data36)){
const err56 = {instancePath:instancePath+"/seldon/executor/resources/limits/" + key12.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/limits/additionalProperties/pattern",keyword:"pattern",params:{pattern: "^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"},message:"must match pattern \""+"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"+"\"",schema:"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$",parentSchema:schema38.properties.limits.additionalProperties,data:data36};
if(vErrors === null){
vErrors = [err56];
}
else {
vErrors.push(err56);
}
errors++;
}
}
}
}
else {
const err57 = {instancePath:instancePath+"/seldon/executor/resources/limits",schemaPath:"#/$defs/resources/properties/limits/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema38.properties.limits.type,parentSchema:schema38.properties.limits,data:data35};
if(vErrors === null){
vErrors = [err57];
}
else {
vErrors.push(err57);
}
errors++;
}
}
}
else {
const err58 = {instancePath:instancePath+"/seldon/executor/resources",schemaPath:"#/$defs/resources/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema38.type,parentSchema:schema38,data:data32};
if(vErrors === null){
vErrors = [err58];
}
else {
vErrors.push(err58);
}
errors++;
}
}
if(data22.loggerEndpoint !== undefined && func0.call(data22, "loggerEndpoint")){
let data37 = data22.loggerEndpoint;
if(typeof data37 !== "string"){
const err59 = {instancePath:instancePath+"/seldon/executor/loggerEndpoint",schemaPath:"#/properties/seldon/properties/executor/properties/loggerEndpoint/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.seldon.properties.executor.properties.loggerEndpoint.type,parentSchema:schema31.properties.seldon.properties.executor.properties.loggerEndpoint,data:data37};
if(vErrors === null){
vErrors = [err59];
}
else {
vErrors.push(err59);
}
errors++;
}
}
if(data22.loggerQueueSize !== undefined && func0.call(data22, "loggerQueueSize")){
let data38 = data22.loggerQueueSize;
if(!(((typeof data38 == "number") && (!(data38 % 1) && !isNaN(data38))) && (isFinite(data38)))){
const err60 = {instancePath:instancePath+"/seldon/executor/loggerQueueSize",schemaPath:"#/properties/seldon/properties/executor/properties/loggerQueueSize/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema31.properties.seldon.properties.executor.properties.loggerQueueSize.type,parentSchema:schema31.properties.seldon.properties.executor.properties.loggerQueueSize,data:data38};
if(vErrors === null){
vErrors = [err60];
}
else {
vErrors.push(err60);
}
errors++;
}
if((typeof data38 == "number") && (isFinite(data38))){
if(data38 < 0 || isNaN(data38)){
const err61 = {instancePath:instancePath+"/seldon/executor/loggerQueueSize",schemaPath:"#/properties/seldon/properties/executor/properties/loggerQueueSize/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema31.properties.seldon.properties.executor.properties.loggerQueueSize,data:data38};
if(vErrors === null){
vErrors = [err61];
}
else {
vErrors.push(err61);
}
errors++;
}
}
}
if(data22.loggerWriteTimeoutMs !== undefined && func0.call(data22, "loggerWriteTimeoutMs")){
let data39 = data22.loggerWriteTimeoutMs;
if(!(((typeof data39 == "number") && (!(data39 % 1) && !isNaN(data39))) && (isFinite(data39)))){
const err62 = {instancePath:instancePath+"/seldon/executor/loggerWriteTimeoutMs",schemaPath:"#/properties/seldon/properties/executor/properties/loggerWriteTimeoutMs/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema31.properties.seldon.properties.executor.properties.loggerWriteTimeoutMs.type,parentSchema:schema31.properties.seldon.properties.executor.properties.loggerWriteTimeoutMs,data:data39};
if(vErrors === null){
vErrors = [err62];
}
else {
vErrors.push(err62);
}
errors++;
}
if((typeof data39 == "number") && (isFinite(data39))){
if(data39 < 0 || isNaN(data39)){
const err63 = {instancePath:instancePath+"/seldon/executor/loggerWriteTimeoutMs",schemaPath:"#/properties/seldon/properties/executor/properties/loggerWriteTimeoutMs/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema31.properties.seldon.properties.executor.properties.loggerWriteTimeoutMs,data:data39};
if(vErrors === null){
vErrors = [err63];
}
else {
vErrors.push(err63);
}
errors++;
}
}
}
}
else {
const err64 = {instancePath:instancePath+"/seldon/executor",schemaPath:"#/properties/seldon/properties/executor/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.executor.type,parentSchema:schema31.properties.seldon.properties.executor,data:data22};
if(vErrors === null){
vErrors = [err64];
}
else {
vErrors.push(err64);
}
errors++;
}
}
if(data19.predictiveUnit !== undefined && func0.call(data19, "predictiveUnit")){
let data40 = data19.predictiveUnit;
if(data40 && typeof data40 == "object" && !Array.isArray(data40)){
for(const key13 of Object.keys(data40)){
if(!(((((key13 === "httpPort") || (key13 === "grpcPort")) || (key13 === "metricsPort")) || (key13 === "metricsPortName")) || (key13 === "defaultEnvSecretRefName"))){
const err65 = {instancePath:instancePath+"/seldon/predictiveUnit",schemaPath:"#/properties/seldon/properties/predictiveUnit/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key13},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon.properties.predictiveUnit,data:data40};
if(vErrors === null){
vErrors = [err65];
}
else {
vErrors.push(err65);
}
errors++;
}
}
if(data40.httpPort !== undefined && func0.call(data40, "httpPort")){
let data41 = data40.httpPort;
if(!(((typeof data41 == "number") && (!(data41 % 1) && !isNaN(data41))) && (isFinite(data41)))){
const err66 = {instancePath:instancePath+"/seldon/predictiveUnit/httpPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema35.type,parentSchema:schema35,data:data41};
if(vErrors === null){
vErrors = [err66];
}
else {
vErrors.push(err66);
}
errors++;
}
if((typeof data41 == "number") && (isFinite(data41))){
if(data41 > 65535 || isNaN(data41)){
const err67 = {instancePath:instancePath+"/seldon/predictiveUnit/httpPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema35,data:data41};
if(vErrors === null){
vErrors = [err67];
}
else {
vErrors.push(err67);
}
errors++;
}
if(data41 < 1 || isNaN(data41)){
const err68 = {instancePath:instancePath+"/seldon/predictiveUnit/httpPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema35,data:data41};
if(vErrors === null){
vErrors = [err68];
}
else {
vErrors.push(err68);
}
errors++;
}
}
}
if(data40.grpcPort !== undefined && func0.call(data40, "grpcPort")){
let data42 = data40.grpcPort;
if(!(((typeof data42 == "number") && (!(data42 % 1) && !isNaN(data42))) && (isFinite(data42)))){
const err69 = {instancePath:instancePath+"/seldon/predictiveUnit/grpcPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema35.type,parentSchema:schema35,data:data42};
if(vErrors === null){
vErrors = [err69];
}
else {
vErrors.push(err69);
}
errors++;
}
if((typeof data42 == "number") && (isFinite(data42))){
if(data42 > 65535 || isNaN(data42)){
const err70 = {instancePath:instancePath+"/seldon/predictiveUnit/grpcPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema35,data:data42};
if(vErrors === null){
vErrors = [err70];
}
else {
vErrors.push(err70);
}
errors++;
}
if(data42 < 1 || isNaN(data42)){
const err71 = {instancePath:instancePath+"/seldon/predictiveUnit/grpcPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema35,data:data42};
if(vErrors === null){
vErrors = [err71];
}
else {
vErrors.push(err71);
}
errors++;
}
}
}
if(data40.metricsPort !== undefined && func0.call(data40, "metricsPort")){
let data43 = data40.metricsPort;
if(!(((typeof data43 == "number") && (!(data43 % 1) && !isNaN(data43))) && (isFinite(data43)))){
const err72 = {instancePath:instancePath+"/seldon/predictiveUnit/metricsPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema35.type,parentSchema:schema35,data:data43};
if(vErrors === null){
vErrors = [err72];
}
else {
vErrors.push(err72);
}
errors++;
}
if((typeof data43 == "number") && (isFinite(data43))){
if(data43 > 65535 || isNaN(data43)){
const err73 = {instancePath:instancePath+"/seldon/predictiveUnit/metricsPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema35,data:data43};
if(vErrors === null){
vErrors = [err73];
}
else {
vErrors.push(err73);
}
errors++;
}
if(data43 < 1 || isNaN(data43)){
const err74 = {instancePath:instancePath+"/seldon/predictiveUnit/metricsPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema35,data:data43};
if(vErrors === null){
vErrors = [err74];
}
else {
vErrors.push(err74);
}
errors++;
}
}
}
if(data40.metricsPortName !== undefined && func0.call(data40, "metricsPortName")){
let data44 = data40.metricsPortName;
if(typeof data44 === "string"){
if(!pattern8.test(data44)){
const err75 = {instancePath:instancePath+"/seldon/predictiveUnit/metricsPortName",schemaPath:"#/$defs/portName/pattern",keyword:"pattern",params:{pattern: "^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$"},message:"must match pattern \""+"^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$"+"\"",schema:"^[a-z]([-a-z0-9]{0,13}[a-z0-9])?$",parentSchema:schema37,data:data44};
if(vErrors === null){
vErrors = [err75];
}
else {
vErrors.push(err75);
}
errors++;
}
}
else {
const err76 = {instancePath:instancePath+"/seldon/predictiveUnit/metricsPortName",schemaPath:"#/$defs/portName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema37.type,parentSchema:schema37,data:data44};
if(vErrors === null){
vErrors = [err76];
}
else {
vErrors.push(err76);
}
errors++;
}
}
if(data40.defaultEnvSecretRefName !== undefined && func0.call(data40, "defaultEnvSecretRefName")){
let data45 = data40.defaultEnvSecretRefName;
if(typeof data45 !== "string"){
const err77 = {instancePath:instancePath+"/seldon/predictiveUnit/defaultEnvSecretRefName",schemaPath:"#/properties/seldon/properties/predictiveUnit/properties/defaultEnvSecretRefName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.seldon.properties.predictiveUnit.properties.defaultEnvSecretRefName.type,parentSchema:schema31.properties.seldon.properties.predictiveUnit.properties.defaultEnvSecretRefName,data:data45};
if(vErrors === null){
vErrors = [err77];
}
else {
vErrors.push(err77);
}
errors++;
}
}
}
else {
const err78 = {instancePath:instancePath+"/seldon/predictiveUnit",schemaPath:"#/properties/seldon/properties/predictiveUnit/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.predictiveUnit.type,parentSchema:schema31.properties.seldon.properties.predictiveUnit,data:data40};
if(vErrors === null){
vErrors = [err78];
}
else {
vErrors.push(err78);
}
errors++;
}
}
if(data19.storageInitializer !== undefined && func0.call(data19, "storageInitializer")){
let data46 = data19.storageInitializer;
if(data46 && typeof data46 == "object" && !Array.isArray(data46)){
for(const key14 of Object.keys(data46)){
if(!((key14 === "image") || (key14 === "resources"))){
const err79 = {instancePath:instancePath+"/seldon/storageInitializer",schemaPath:"#/properties/seldon/properties/storageInitializer/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key14},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon.properties.storageInitializer,data:data46};
if(vErrors === null){
vErrors = [err79];
}
else {
vErrors.push(err79);
}
errors++;
}
}
if(data46.image !== undefined && func0.call(data46, "image")){
let data47 = data46.image;
if(typeof data47 === "string"){
if(!pattern7.test(data47)){
const err80 = {instancePath:instancePath+"/seldon/storageInitializer/image",schemaPath:"#/$defs/image/pattern",keyword:"pattern",params:{pattern: "^\\S+$"},message:"must match pattern \""+"^\\S+$"+"\"",schema:"^\\S+$",parentSchema:schema33,data:data47};
if(vErrors === null){
vErrors = [err80];
}
else {
vErrors.push(err80);
}
errors++;
}
}
else {
const err81 = {instancePath:instancePath+"/seldon/storageInitializer/image",schemaPath:"#/$defs/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.type,parentSchema:schema33,data:data47};
if(vErrors === null){
vErrors = [err81];
}
else {
vErrors.push(err81);
}
errors++;
}
}
if(data46.resources !== undefined && func0.call(data46, "resources")){
let data48 = data46.resources;
if(data48 && typeof data48 == "object" && !Array.isArray(data48)){
for(const key15 of Object.keys(data48)){
if(!((key15 === "requests") || (key15 === "limits"))){
const err82 = {instancePath:instancePath+"/seldon/storageInitializer/resources",schemaPath:"#/$defs/resources/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key15},message:"must NOT have additional properties",schema:false,parentSchema:schema38,data:data48};
if(vErrors === null){
vErrors = [err82];
}
else {
vErrors.push(err82);
}
errors++;
}
}
if(data48.requests !== undefined && func0.call(data48, "requests")){
let data49 = data48.requests;
if(data49 && typeof data49 == "object" && !Array.isArray(data49)){
for(const key16 of Object.keys(data49)){
let data50 = data49[key16];
if((typeof data50 !== "string") && (!((typeof data50 == "number") && (isFinite(data50))))){
const err83 = {instancePath:instancePath+"/seldon/storageInitializer/resources/requests/" + key16.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/requests/additionalProperties/type",keyword:"type",params:{type: schema38.properties.requests.additionalProperties.type},message:"must be string,number",schema:schema38.properties.requests.additionalProperties.type,parentSchema:schema38.properties.requests.additionalProperties,data:data50};
if(vErrors === null){
vErrors = [err83];
}
else {
vErrors.push(err83);
}
errors++;
}
if((typeof data50 == "number") && (isFinite(data50))){
if(data50 < 0 || isNaN(data50)){
const err84 = {instancePath:instancePath+"/seldon/storageInitializer/resources/requests/" + key16.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/requests/additionalProperties/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema38.properties.requests.additionalProperties,data:data50};
if(vErrors === null){
vErrors = [err84];
}
else {
vErrors.push(err84);
}
errors++;
}
}
if(typeof data50 === "string"){
if(!pattern9.test(data50)){
const err85 = {instancePath:instancePath+"/seldon/storageInitializer/resources/requests/" + key16.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/requests/additionalProperties/pattern",keyword:"pattern",params:{pattern: "^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"},message:"must match pattern \""+"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"+"\"",schema:"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$",parentSchema:schema38.properties.requests.additionalProperties,data:data50};
if(vErrors === null){
vErrors = [err85];
}
else {
vErrors.push(err85);
}
errors++;
}
}
}
}
else {
const err86 = {instancePath:instancePath+"/seldon/storageInitializer/resources/requests",schemaPath:"#/$defs/resources/properties/requests/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema38.properties.requests.type,parentSchema:schema38.properties.requests,data:data49};
if(vErrors === null){
vErrors = [err86];
}
else {
vErrors.push(err86);
}
errors++;
}
}
if(data48.limits !== undefined && func0.call(data48, "limits")){
let data51 = data48.limits;
if(data51 && typeof data51 == "object" && !Array.isArray(data51)){
for(const key17 of Object.keys(data51)){
let data52 = data51[key17];
if((typeof data52 !== "string") && (!((typeof data52 == "number") && (isFinite(data52))))){
const err87 = {instancePath:instancePath+"/seldon/storageInitializer/resources/limits/" + key17.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/limits/additionalProperties/type",keyword:"type",params:{type: schema38.properties.limits.additionalProperties.type},message:"must be string,number",schema:schema38.properties.limits.additionalProperties.type,parentSchema:schema38.properties.limits.additionalProperties,data:data52};
if(vErrors === null){
vErrors = [err87];
}
else {
vErrors.push(err87);
}
errors++;
}
if((typeof data52 == "number") && (isFinite(data52))){
if(data52 < 0 || isNaN(data52)){
const err88 = {instancePath:instancePath+"/seldon/storageInitializer/resources/limits/" + key17.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/limits/additionalProperties/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},message:"must be >= 0",schema:0,parentSchema:schema38.properties.limits.additionalProperties,data:data52};
if(vErrors === null){
vErrors = [err88];
}
else {
vErrors.push(err88);
}
errors++;
}
}
if(typeof data52 === "string"){
if(!pattern9.test(data52)){
const err89 = {instancePath:instancePath+"/seldon/storageInitializer/resources/limits/" + key17.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/resources/properties/limits/additionalProperties/pattern",keyword:"pattern",params:{pattern: "^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"},message:"must match pattern \""+"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$"+"\"",schema:"^(\\d+\\.?\\d*|\\.\\d+)([mkMGTPE]|[KMGTPE]i|[eE]\\d+)?$",parentSchema:schema38.properties.limits.additionalProperties,data:data52};
if(vErrors === null){
vErrors = [err89];
}
else {
vErrors.push(err89);
}
errors++;
}
}
}
}
else {
const err90 = {instancePath:instancePath+"/seldon/storageInitializer/resources/limits",schemaPath:"#/$defs/resources/properties/limits/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema38.properties.limits.type,parentSchema:schema38.properties.limits,data:data51};
if(vErrors === null){
vErrors = [err90];
}
else {
vErrors.push(err90);
}
errors++;
}
}
}
else {
const err91 = {instancePath:instancePath+"/seldon/storageInitializer/resources",schemaPath:"#/$defs/resources/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema38.type,parentSchema:schema38,data:data48};
if(vErrors === null){
vErrors = [err91];
}
else {
vErrors.push(err91);
}
errors++;
}
}
}
else {
const err92 = {instancePath:instancePath+"/seldon/storageInitializer",schemaPath:"#/properties/seldon/properties/storageInitializer/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.storageInitializer.type,parentSchema:schema31.properties.seldon.properties.storageInitializer,data:data46};
if(vErrors === null){
vErrors = [err92];
}
else {
vErrors.push(err92);
}
errors++;
}
}
if(data19.explainer !== undefined && func0.call(data19, "explainer")){
let data53 = data19.explainer;
if(data53 && typeof data53 == "object" && !Array.isArray(data53)){
for(const key18 of Object.keys(data53)){
if(!((key18 === "image") || (key18 === "imageV2"))){
const err93 = {instancePath:instancePath+"/seldon/explainer",schemaPath:"#/properties/seldon/properties/explainer/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key18},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon.properties.explainer,data:data53};
if(vErrors === null){
vErrors = [err93];
}
else {
vErrors.push(err93);
}
errors++;
}
}
if(data53.image !== undefined && func0.call(data53, "image")){
let data54 = data53.image;
if(typeof data54 === "string"){
if(!pattern7.test(data54)){
const err94 = {instancePath:instancePath+"/seldon/explainer/image",schemaPath:"#/$defs/image/pattern",keyword:"pattern",params:{pattern: "^\\S+$"},message:"must match pattern \""+"^\\S+$"+"\"",schema:"^\\S+$",parentSchema:schema33,data:data54};
if(vErrors === null){
vErrors = [err94];
}
else {
vErrors.push(err94);
}
errors++;
}
}
else {
const err95 = {instancePath:instancePath+"/seldon/explainer/image",schemaPath:"#/$defs/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.type,parentSchema:schema33,data:data54};
if(vErrors === null){
vErrors = [err95];
}
else {
vErrors.push(err95);
}
errors++;
}
}
if(data53.imageV2 !== undefined && func0.call(data53, "imageV2")){
let data55 = data53.imageV2;
if(typeof data55 === "string"){
if(!pattern7.test(data55)){
const err96 = {instancePath:instancePath+"/seldon/explainer/imageV2",schemaPath:"#/$defs/image/pattern",keyword:"pattern",params:{pattern: "^\\S+$"},message:"must match pattern \""+"^\\S+$"+"\"",schema:"^\\S+$",parentSchema:schema33,data:data55};
if(vErrors === null){
vErrors = [err96];
}
else {
vErrors.push(err96);
}
errors++;
}
}
else {
const err97 = {instancePath:instancePath+"/seldon/explainer/imageV2",schemaPath:"#/$defs/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.type,parentSchema:schema33,data:data55};
if(vErrors === null){
vErrors = [err97];
}
else {
vErrors.push(err97);
}
errors++;
}
}
}
else {
const err98 = {instancePath:instancePath+"/seldon/explainer",schemaPath:"#/properties/seldon/properties/explainer/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.explainer.type,parentSchema:schema31.properties.seldon.properties.explainer,data:data53};
if(vErrors === null){
vErrors = [err98];
}
else {
vErrors.push(err98);
}
errors++;
}
}
if(data19.servers !== undefined && func0.call(data19, "servers")){
let data56 = data19.servers;
if(data56 && typeof data56 == "object" && !Array.isArray(data56)){
for(const key19 of Object.keys(data56)){
let data57 = data56[key19];
if(data57 && typeof data57 == "object" && !Array.isArray(data57)){
for(const key20 of Object.keys(data57)){
if(!(((key20 === "seldon") || (key20 === "tensorflow")) || (key20 === "v2"))){
const err99 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/seldon/properties/servers/additionalProperties/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key20},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon.properties.servers.additionalProperties,data:data57};
if(vErrors === null){
vErrors = [err99];
}
else {
vErrors.push(err99);
}
errors++;
}
}
if(data57.seldon !== undefined && func0.call(data57, "seldon")){
let data58 = data57.seldon;
if(typeof data58 === "string"){
if(!pattern7.test(data58)){
const err100 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1")+"/seldon",schemaPath:"#/$defs/image/pattern",keyword:"pattern",params:{pattern: "^\\S+$"},message:"must match pattern \""+"^\\S+$"+"\"",schema:"^\\S+$",parentSchema:schema33,data:data58};
if(vErrors === null){
vErrors = [err100];
}
else {
vErrors.push(err100);
}
errors++;
}
}
else {
const err101 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1")+"/seldon",schemaPath:"#/$defs/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.type,parentSchema:schema33,data:data58};
if(vErrors === null){
vErrors = [err101];
}
else {
vErrors.push(err101);
}
errors++;
}
}
if(data57.tensorflow !== undefined && func0.call(data57, "tensorflow")){
let data59 = data57.tensorflow;
if(typeof data59 === "string"){
if(!pattern7.test(data59)){
const err102 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1")+"/tensorflow",schemaPath:"#/$defs/image/pattern",keyword:"pattern",params:{pattern: "^\\S+$"},message:"must match pattern \""+"^\\S+$"+"\"",schema:"^\\S+$",parentSchema:schema33,data:data59};
if(vErrors === null){
vErrors = [err102];
}
else {
vErrors.push(err102);
}
errors++;
}
}
else {
const err103 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1")+"/tensorflow",schemaPath:"#/$defs/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.type,parentSchema:schema33,data:data59};
if(vErrors === null){
vErrors = [err103];
}
else {
vErrors.push(err103);
}
errors++;
}
}
if(data57.v2 !== undefined && func0.call(data57, "v2")){
let data60 = data57.v2;
if(typeof data60 === "string"){
if(!pattern7.test(data60)){
const err104 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1")+"/v2",schemaPath:"#/$defs/image/pattern",keyword:"pattern",params:{pattern: "^\\S+$"},message:"must match pattern \""+"^\\S+$"+"\"",schema:"^\\S+$",parentSchema:schema33,data:data60};
if(vErrors === null){
vErrors = [err104];
}
else {
vErrors.push(err104);
}
errors++;
}
}
else {
const err105 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1")+"/v2",schemaPath:"#/$defs/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.type,parentSchema:schema33,data:data60};
if(vErrors === null){
vErrors = [err105];
}
else {
vErrors.push(err105);
}
errors++;
}
}
}
else {
const err106 = {instancePath:instancePath+"/seldon/servers/" + key19.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/seldon/properties/servers/additionalProperties/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.servers.additionalProperties.type,parentSchema:schema31.properties.seldon.properties.servers.additionalProperties,data:data57};
if(vErrors === null){
vErrors = [err106];
}
else {
vErrors.push(err106);
}
errors++;
}
}
}
else {
const err107 = {instancePath:instancePath+"/seldon/servers",schemaPath:"#/properties/seldon/properties/servers/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.servers.type,parentSchema:schema31.properties.seldon.properties.servers,data:data56};
if(vErrors === null){
vErrors = [err107];
}
else {
vErrors.push(err107);
}
errors++;
}
}
if(data19.istio !== undefined && func0.call(data19, "istio")){
let data61 = data19.istio;
if(data61 && typeof data61 == "object" && !Array.isArray(data61)){
for(const key21 of Object.keys(data61)){
if(!(((key21 === "enabled") || (key21 === "gateway")) || (key21 === "tlsMode"))){
const err108 = {instancePath:instancePath+"/seldon/istio",schemaPath:"#/properties/seldon/properties/istio/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key21},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon.properties.istio,data:data61};
if(vErrors === null){
vErrors = [err108];
}
else {
vErrors.push(err108);
}
errors++;
}
}
if(data61.enabled !== undefined && func0.call(data61, "enabled")){
let data62 = data61.enabled;
if(typeof data62 !== "boolean"){
const err109 = {instancePath:instancePath+"/seldon/istio/enabled",schemaPath:"#/properties/seldon/properties/istio/properties/enabled/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema31.properties.seldon.properties.istio.properties.enabled.type,parentSchema:schema31.properties.seldon.properties.istio.properties.enabled,data:data62};
if(vErrors === null){
vErrors = [err109];
}
else {
vErrors.push(err109);
}
errors++;
}
}
if(data61.gateway !== undefined && func0.call(data61, "gateway")){
let data63 = data61.gateway;
if(typeof data63 !== "string"){
const err110 = {instancePath:instancePath+"/seldon/istio/gateway",schemaPath:"#/properties/seldon/properties/istio/properties/gateway/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema31.properties.seldon.properties.istio.properties.gateway.type,parentSchema:schema31.properties.seldon.properties.istio.properties.gateway,data:data63};
if(vErrors === null){
vErrors = [err110];
}
else {
vErrors.push(err110);
}
errors++;
}
}
if(data61.tlsMode !== undefined && func0.call(data61, "tlsMode")){
let data64 = data61.tlsMode;
if(!(((((data64 === "") || (data64 === "DISABLE")) || (data64 === "SIMPLE")) || (data64 === "MUTUAL")) || (data64 === "ISTIO_MUTUAL"))){
const err111 = {instancePath:instancePath+"/seldon/istio/tlsMode",schemaPath:"#/properties/seldon/properties/istio/properties/tlsMode/enum",keyword:"enum",params:{allowedValues: schema31.properties.seldon.properties.istio.properties.tlsMode.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.seldon.properties.istio.properties.tlsMode.enum,parentSchema:schema31.properties.seldon.properties.istio.properties.tlsMode,data:data64};
if(vErrors === null){
vErrors = [err111];
}
else {
vErrors.push(err111);
}
errors++;
}
}
}
else {
const err112 = {instancePath:instancePath+"/seldon/istio",schemaPath:"#/properties/seldon/properties/istio/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.istio.type,parentSchema:schema31.properties.seldon.properties.istio,data:data61};
if(vErrors === null){
vErrors = [err112];
}
else {
vErrors.push(err112);
}
errors++;
}
}
if(data19.ambassador !== undefined && func0.call(data19, "ambassador")){
let data65 = data19.ambassador;
if(data65 && typeof data65 == "object" && !Array.isArray(data65)){
for(const key22 of Object.keys(data65)){
if(!(((key22 === "enabled") || (key22 === "version")) || (key22 === "singleNamespace"))){
const err113 = {instancePath:instancePath+"/seldon/ambassador",schemaPath:"#/properties/seldon/properties/ambassador/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key22},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.seldon.properties.ambassador,data:data65};
if(vErrors === null){
vErrors = [err113];
}
else {
vErrors.push(err113);
}
errors++;
}
}
if(data65.enabled !== undefined && func0.call(data65, "enabled")){
let data66 = data65.enabled;
if(typeof data66 !== "boolean"){
const err114 = {instancePath:instancePath+"/seldon/ambassador/enabled",schemaPath:"#/properties/seldon/properties/ambassador/properties/enabled/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema31.properties.seldon.properties.ambassador.properties.enabled.type,parentSchema:schema31.properties.seldon.properties.ambassador.properties.enabled,data:data66};
if(vErrors === null){
vErrors = [err114];
}
else {
vErrors.push(err114);
}
errors++;
}
}
if(data65.version !== undefined && func0.call(data65, "version")){
let data67 = data65.version;
if(!((data67 === "v1") || (data67 === "v2"))){
const err115 = {instancePath:instancePath+"/seldon/ambassador/version",schemaPath:"#/properties/seldon/properties/ambassador/properties/version/enum",keyword:"enum",params:{allowedValues: schema31.properties.seldon.properties.ambassador.properties.version.enum},message:"must be equal to one of the allowed values",schema:schema31.properties.seldon.properties.ambassador.properties.version.enum,parentSchema:schema31.properties.seldon.properties.ambassador.properties.version,data:data67};
if(vErrors === null){
vErrors = [err115];
}
else {
vErrors.push(err115);
}
errors++;
}
}
if(data65.singleNamespace !== undefined && func0.call(data65, "singleNamespace")){
let data68 = data65.singleNamespace;
if(typeof data68 !== "boolean"){
const err116 = {instancePath:instancePath+"/seldon/ambassador/singleNamespace",schemaPath:"#/properties/seldon/properties/ambassador/properties/singleNamespace/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema31.properties.seldon.properties.ambassador.properties.singleNamespace.type,parentSchema:schema31.properties.seldon.properties.ambassador.properties.singleNamespace,data:data68};
if(vErrors === null){
vErrors = [err116];
}
else {
vErrors.push(err116);
}
errors++;
}
}
}
else {
const err117 = {instancePath:instancePath+"/seldon/ambassador",schemaPath:"#/properties/seldon/properties/ambassador/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.properties.ambassador.type,parentSchema:schema31.properties.seldon.properties.ambassador,data:data65};
if(vErrors === null){
vErrors = [err117];
}
else {
vErrors.push(err117);
}
errors++;
}
}
}
else {
const err118 = {instancePath:instancePath+"/seldon",schemaPath:"#/properties/seldon/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.seldon.type,parentSchema:schema31.properties.seldon,data:data19};
if(vErrors === null){
vErrors = [err118];
}
else {
vErrors.push(err118);
}
errors++;
}
}
}
else {
const err119 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.type,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err119];
}
else {
vErrors.push(err119);
}
errors++;
}
validate20.errors = vErrors;
return errors === 0;
}
validate20.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};
export default validate20 as Validator;
