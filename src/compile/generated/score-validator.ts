// Generated from schemas/score.schema.json by `npm run generate:validators`. Do not edit.
// @ts-nocheck
import type { Validator } from '../../compile/schema-findings.js';
const schema31 = {"$schema":"https://json-schema.org/draft/2020-12/schema","title":"Score workload (score.dev/v1b1)","description":"One workload: its containers, the ports that it offers and the resources that it needs.","type":"object","required":["apiVersion","metadata","containers"],"additionalProperties":false,"properties":{"apiVersion":{"description":"The version of the Score format.","enum":["score.dev/v1b1"]},"metadata":{"description":"The name, labels and annotations. Other keys are allowed, and placeholders can read them.","type":"object","required":["name"],"properties":{"name":{"description":"Unique in the project; it names the Kubernetes objects.","$ref":"#/$defs/name"},"annotations":{"description":"Copied to the pods, but for those under k8s.score.dev/.","$ref":"#/$defs/annotations"},"labels":{"description":"Copied to the workload's objects and pods."}}},"service":{"description":"What other workloads can reach.","type":"object","additionalProperties":false,"properties":{"ports":{"description":"The ports of the Service, by name.","type":"object","propertyNames":{"$ref":"#/$defs/name"},"additionalProperties":{"$ref":"#/$defs/servicePort"}}}},"containers":{"description":"The containers of each pod, by name.","type":"object","propertyNames":{"$ref":"#/$defs/name"},"additionalProperties":{"$ref":"#/$defs/container"},"minProperties":1,"errorMessage":"must hold at least one container"},"resources":{"description":"What the workload needs from the platform, by the name that placeholders use.","type":"object","propertyNames":{"$ref":"#/$defs/name"},"additionalProperties":{"$ref":"#/$defs/resource"}}},"$defs":{"name":{"type":"string","pattern":"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$","patternErrorMessage":"must be 2 to 63 lower-case letters, digits or \"-\", and start and end with a letter or digit"},"typeName":{"type":"string","pattern":"^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$","patternErrorMessage":"must be 2 to 63 letters, digits or \"-\", and start and end with a letter or digit"},"port":{"type":"integer","minimum":1,"maximum":65535,"errorMessage":"must be a port from 1 to 65535"},"words":{"type":"array","items":{"type":"string"}},"annotations":{"type":"object","additionalProperties":{"type":"string"},"propertyNames":{"maxLength":316,"pattern":"^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$","patternErrorMessage":"must be 2 to 63 letters, digits, \".\", \"_\" or \"-\", after an optional lower-case domain and \"/\""}},"servicePort":{"type":"object","required":["port"],"additionalProperties":false,"properties":{"port":{"description":"Where the Service listens.","$ref":"#/$defs/port"},"targetPort":{"description":"Where the container listens. The default is port.","$ref":"#/$defs/port"},"protocol":{"description":"The default is TCP.","enum":["TCP","UDP"]}}},"resource":{"type":"object","required":["type"],"additionalProperties":false,"properties":{"type":{"description":"Picks the provisioner, with class and id.","$ref":"#/$defs/typeName"},"class":{"description":"A variant of the type. The default is \"default\".","$ref":"#/$defs/typeName"},"id":{"description":"Workloads that give the same type, class and id share one resource.","type":"string","minLength":2,"maxLength":63,"pattern":"^[a-z0-9]+(?:-+[a-z0-9]+)*(?:\\.[a-z0-9]+(?:-+[a-z0-9]+)*)*$","patternErrorMessage":"must be 2 to 63 lower-case letters, digits, \"-\" or \".\", with a letter or digit at each end and beside each dot"},"metadata":{"description":"Passed to the provisioner as it is.","type":"object","properties":{"annotations":{"$ref":"#/$defs/annotations"}}},"params":{"description":"Passed to the provisioner, with placeholders filled in.","type":"object"}}},"container":{"type":"object","required":["image"],"additionalProperties":false,"properties":{"image":{"description":"The image, or \".\" for the one that --image gives.","type":"string","minLength":1,"errorMessage":"must not be empty"},"command":{"description":"Replaces the image's entry point.","$ref":"#/$defs/words"},"args":{"description":"Replaces the image's arguments.","$ref":"#/$defs/words"},"variables":{"description":"Environment variables. Values may hold placeholders.","type":"object","propertyNames":{"pattern":"^[^=]+$","patternErrorMessage":"must not be empty or hold \"=\""},"additionalProperties":{"type":"string"}},"files":{"description":"Files to mount, by their path in the container. The older form is a list with \"target\".","type":["object","array"],"items":{"$ref":"#/$defs/file"},"additionalProperties":{"allOf":[{"$ref":"#/$defs/file"},{"not":{"type":"object","required":["target"]},"errorMessage":"must not have a \"target\", since its key is the target"}]}},"volumes":{"description":"Volumes to mount, by their path in the container. The older form is a list with \"target\".","type":["object","array"],"items":{"$ref":"#/$defs/volume"},"additionalProperties":{"allOf":[{"$ref":"#/$defs/volume"},{"not":{"type":"object","required":["target"]},"errorMessage":"must not have a \"target\", since its key is the target"}]}},"before":{"description":"The containers that wait for this one, which makes it an init container or a sidecar.","type":"object","propertyNames":{"$ref":"#/$defs/name"},"additionalProperties":{"type":"object","required":["ready"],"additionalProperties":false,"properties":{"ready":{"description":"What they wait for.","enum":["started","healthy","complete"]}}}},"resources":{"description":"CPU and memory.","type":"object","additionalProperties":false,"properties":{"requests":{"description":"What the scheduler sets aside.","$ref":"#/$defs/amounts"},"limits":{"description":"The most that the container may use.","$ref":"#/$defs/amounts"}}},"livenessProbe":{"description":"Restarts the container when it fails.","$ref":"#/$defs/probe"},"readinessProbe":{"description":"Keeps traffic away while it fails.","$ref":"#/$defs/probe"}}},"amounts":{"type":"object","additionalProperties":false,"properties":{"cpu":{"type":"string","pattern":"^\\d+(?:m|\\.\\d+)?$","patternErrorMessage":"must be cores or thousandths of one, such as \"2\", \"0.5\" or \"250m\""},"memory":{"type":"string","pattern":"^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$","patternErrorMessage":"must be bytes with an optional unit, such as \"500M\", \"128Mi\" or \"1.5Gi\""}}},"file":{"type":"object","additionalProperties":false,"properties":{"target":{"description":"The path in the container; only in the list form.","type":"string","minLength":1,"errorMessage":"must not be empty","deprecated":true},"content":{"description":"The text of the file.","type":"string"},"binaryContent":{"description":"The bytes of the file, in base64.","type":"string"},"source":{"description":"A file to read, relative to the Score file.","type":"string","minLength":1,"errorMessage":"must not be empty"},"mode":{"description":"Permissions.","type":"string","pattern":"^0?[0-7]{3}$","patternErrorMessage":"must be three octal digits, such as \"644\" or \"0600\""},"noExpand":{"description":"Leaves placeholders as they are.","type":"boolean"}},"oneOf":[{"required":["content"]},{"required":["binaryContent"]},{"required":["source"]}],"errorMessage":"must have exactly one of \"content\", \"binaryContent\" and \"source\""},"volume":{"type":"object","required":["source"],"additionalProperties":false,"properties":{"target":{"description":"The path in the container; only in the list form.","type":"string","deprecated":true},"source":{"description":"The resource to mount: ${resources.NAME}.","type":"string"},"path":{"description":"A folder inside the volume to mount instead of its root.","type":"string"},"readOnly":{"type":"boolean"}}},"probe":{"description":"With both kinds, httpGet is used.","type":"object","additionalProperties":false,"properties":{"httpGet":{"type":"object","required":["port","path"],"additionalProperties":false,"properties":{"scheme":{"enum":["HTTP","HTTPS"]},"host":{"description":"The default is the pod's address.","type":"string","minLength":1,"errorMessage":"must not be empty"},"port":{"$ref":"#/$defs/port"},"path":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"additionalProperties":false,"properties":{"name":{"type":"string","pattern":"^[A-Za-z0-9_-]+$","patternErrorMessage":"must be letters, digits, \"_\" or \"-\""},"value":{"type":"string","minLength":1,"errorMessage":"must not be empty"}}}}}},"exec":{"type":"object","required":["command"],"additionalProperties":false,"properties":{"command":{"$ref":"#/$defs/words"}}}}}}};
const schema32 = {"type":"string","pattern":"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$","patternErrorMessage":"must be 2 to 63 lower-case letters, digits or \"-\", and start and end with a letter or digit"};
const schema33 = {"type":"object","additionalProperties":{"type":"string"},"propertyNames":{"maxLength":316,"pattern":"^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$","patternErrorMessage":"must be 2 to 63 letters, digits, \".\", \"_\" or \"-\", after an optional lower-case domain and \"/\""}};
const func0 = Object.prototype.hasOwnProperty;
const pattern4 = new RegExp("^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$", "u");
const pattern5 = new RegExp("^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$", "u");
const schema35 = {"type":"object","required":["port"],"additionalProperties":false,"properties":{"port":{"description":"Where the Service listens.","$ref":"#/$defs/port"},"targetPort":{"description":"Where the container listens. The default is port.","$ref":"#/$defs/port"},"protocol":{"description":"The default is TCP.","enum":["TCP","UDP"]}}};
const schema36 = {"type":"integer","minimum":1,"maximum":65535,"errorMessage":"must be a port from 1 to 65535"};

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
if((data.port === undefined) || (!(func0.call(data, "port")))){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "port"},message:"must have required property '"+"port"+"'",schema:schema35.required,parentSchema:schema35,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!(((key0 === "port") || (key0 === "targetPort")) || (key0 === "protocol"))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema35,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.port !== undefined && func0.call(data, "port")){
let data0 = data.port;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
const err2 = {instancePath:instancePath+"/port",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema36.type,parentSchema:schema36,data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
if((typeof data0 == "number") && (isFinite(data0))){
if(data0 > 65535 || isNaN(data0)){
const err3 = {instancePath:instancePath+"/port",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema36,data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
if(data0 < 1 || isNaN(data0)){
const err4 = {instancePath:instancePath+"/port",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema36,data:data0};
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
if(data.targetPort !== undefined && func0.call(data, "targetPort")){
let data1 = data.targetPort;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
const err5 = {instancePath:instancePath+"/targetPort",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema36.type,parentSchema:schema36,data:data1};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 > 65535 || isNaN(data1)){
const err6 = {instancePath:instancePath+"/targetPort",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema36,data:data1};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
if(data1 < 1 || isNaN(data1)){
const err7 = {instancePath:instancePath+"/targetPort",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema36,data:data1};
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
if(data.protocol !== undefined && func0.call(data, "protocol")){
let data2 = data.protocol;
if(!((data2 === "TCP") || (data2 === "UDP"))){
const err8 = {instancePath:instancePath+"/protocol",schemaPath:"#/properties/protocol/enum",keyword:"enum",params:{allowedValues: schema35.properties.protocol.enum},message:"must be equal to one of the allowed values",schema:schema35.properties.protocol.enum,parentSchema:schema35.properties.protocol,data:data2};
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
else {
const err9 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema35.type,parentSchema:schema35,data};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
validate21.errors = vErrors;
return errors === 0;
}
validate21.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};

const schema39 = {"type":"object","required":["image"],"additionalProperties":false,"properties":{"image":{"description":"The image, or \".\" for the one that --image gives.","type":"string","minLength":1,"errorMessage":"must not be empty"},"command":{"description":"Replaces the image's entry point.","$ref":"#/$defs/words"},"args":{"description":"Replaces the image's arguments.","$ref":"#/$defs/words"},"variables":{"description":"Environment variables. Values may hold placeholders.","type":"object","propertyNames":{"pattern":"^[^=]+$","patternErrorMessage":"must not be empty or hold \"=\""},"additionalProperties":{"type":"string"}},"files":{"description":"Files to mount, by their path in the container. The older form is a list with \"target\".","type":["object","array"],"items":{"$ref":"#/$defs/file"},"additionalProperties":{"allOf":[{"$ref":"#/$defs/file"},{"not":{"type":"object","required":["target"]},"errorMessage":"must not have a \"target\", since its key is the target"}]}},"volumes":{"description":"Volumes to mount, by their path in the container. The older form is a list with \"target\".","type":["object","array"],"items":{"$ref":"#/$defs/volume"},"additionalProperties":{"allOf":[{"$ref":"#/$defs/volume"},{"not":{"type":"object","required":["target"]},"errorMessage":"must not have a \"target\", since its key is the target"}]}},"before":{"description":"The containers that wait for this one, which makes it an init container or a sidecar.","type":"object","propertyNames":{"$ref":"#/$defs/name"},"additionalProperties":{"type":"object","required":["ready"],"additionalProperties":false,"properties":{"ready":{"description":"What they wait for.","enum":["started","healthy","complete"]}}}},"resources":{"description":"CPU and memory.","type":"object","additionalProperties":false,"properties":{"requests":{"description":"What the scheduler sets aside.","$ref":"#/$defs/amounts"},"limits":{"description":"The most that the container may use.","$ref":"#/$defs/amounts"}}},"livenessProbe":{"description":"Restarts the container when it fails.","$ref":"#/$defs/probe"},"readinessProbe":{"description":"Keeps traffic away while it fails.","$ref":"#/$defs/probe"}}};
const schema40 = {"type":"array","items":{"type":"string"}};
const schema42 = {"type":"object","additionalProperties":false,"properties":{"target":{"description":"The path in the container; only in the list form.","type":"string","minLength":1,"errorMessage":"must not be empty","deprecated":true},"content":{"description":"The text of the file.","type":"string"},"binaryContent":{"description":"The bytes of the file, in base64.","type":"string"},"source":{"description":"A file to read, relative to the Score file.","type":"string","minLength":1,"errorMessage":"must not be empty"},"mode":{"description":"Permissions.","type":"string","pattern":"^0?[0-7]{3}$","patternErrorMessage":"must be three octal digits, such as \"644\" or \"0600\""},"noExpand":{"description":"Leaves placeholders as they are.","type":"boolean"}},"oneOf":[{"required":["content"]},{"required":["binaryContent"]},{"required":["source"]}],"errorMessage":"must have exactly one of \"content\", \"binaryContent\" and \"source\""};
const schema44 = {"type":"object","required":["source"],"additionalProperties":false,"properties":{"target":{"description":"The path in the container; only in the list form.","type":"string","deprecated":true},"source":{"description":"The resource to mount: ${resources.NAME}.","type":"string"},"path":{"description":"A folder inside the volume to mount instead of its root.","type":"string"},"readOnly":{"type":"boolean"}}};
const schema47 = {"type":"object","additionalProperties":false,"properties":{"cpu":{"type":"string","pattern":"^\\d+(?:m|\\.\\d+)?$","patternErrorMessage":"must be cores or thousandths of one, such as \"2\", \"0.5\" or \"250m\""},"memory":{"type":"string","pattern":"^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$","patternErrorMessage":"must be bytes with an optional unit, such as \"500M\", \"128Mi\" or \"1.5Gi\""}}};
const pattern8 = new RegExp("^[^=]+$", "u");
const pattern9 = new RegExp("^0?[0-7]{3}$", "u");
const pattern12 = new RegExp("^\\d+(?:m|\\.\\d+)?$", "u");
const pattern13 = new RegExp("^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$", "u");
const schema49 = {"description":"With both kinds, httpGet is used.","type":"object","additionalProperties":false,"properties":{"httpGet":{"type":"object","required":["port","path"],"additionalProperties":false,"properties":{"scheme":{"enum":["HTTP","HTTPS"]},"host":{"description":"The default is the pod's address.","type":"string","minLength":1,"errorMessage":"must not be empty"},"port":{"$ref":"#/$defs/port"},"path":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"additionalProperties":false,"properties":{"name":{"type":"string","pattern":"^[A-Za-z0-9_-]+$","patternErrorMessage":"must be letters, digits, \"_\" or \"-\""},"value":{"type":"string","minLength":1,"errorMessage":"must not be empty"}}}}}},"exec":{"type":"object","required":["command"],"additionalProperties":false,"properties":{"command":{"$ref":"#/$defs/words"}}}}};
const pattern16 = new RegExp("^[A-Za-z0-9_-]+$", "u");

function validate24(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate24.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 of Object.keys(data)){
if(!((key0 === "httpGet") || (key0 === "exec"))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema49,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.httpGet !== undefined && func0.call(data, "httpGet")){
let data0 = data.httpGet;
if(data0 && typeof data0 == "object" && !Array.isArray(data0)){
if((data0.port === undefined) || (!(func0.call(data0, "port")))){
const err1 = {instancePath:instancePath+"/httpGet",schemaPath:"#/properties/httpGet/required",keyword:"required",params:{missingProperty: "port"},message:"must have required property '"+"port"+"'",schema:schema49.properties.httpGet.required,parentSchema:schema49.properties.httpGet,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if((data0.path === undefined) || (!(func0.call(data0, "path")))){
const err2 = {instancePath:instancePath+"/httpGet",schemaPath:"#/properties/httpGet/required",keyword:"required",params:{missingProperty: "path"},message:"must have required property '"+"path"+"'",schema:schema49.properties.httpGet.required,parentSchema:schema49.properties.httpGet,data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key1 of Object.keys(data0)){
if(!(((((key1 === "scheme") || (key1 === "host")) || (key1 === "port")) || (key1 === "path")) || (key1 === "httpHeaders"))){
const err3 = {instancePath:instancePath+"/httpGet",schemaPath:"#/properties/httpGet/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},message:"must NOT have additional properties",schema:false,parentSchema:schema49.properties.httpGet,data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data0.scheme !== undefined && func0.call(data0, "scheme")){
let data1 = data0.scheme;
if(!((data1 === "HTTP") || (data1 === "HTTPS"))){
const err4 = {instancePath:instancePath+"/httpGet/scheme",schemaPath:"#/properties/httpGet/properties/scheme/enum",keyword:"enum",params:{allowedValues: schema49.properties.httpGet.properties.scheme.enum},message:"must be equal to one of the allowed values",schema:schema49.properties.httpGet.properties.scheme.enum,parentSchema:schema49.properties.httpGet.properties.scheme,data:data1};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data0.host !== undefined && func0.call(data0, "host")){
let data2 = data0.host;
if(typeof data2 === "string"){
if(data2.length < 1){
const err5 = {instancePath:instancePath+"/httpGet/host",schemaPath:"#/properties/httpGet/properties/host/minLength",keyword:"minLength",params:{limit: 1},message:"must NOT have fewer than 1 characters",schema:1,parentSchema:schema49.properties.httpGet.properties.host,data:data2};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
else {
const err6 = {instancePath:instancePath+"/httpGet/host",schemaPath:"#/properties/httpGet/properties/host/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema49.properties.httpGet.properties.host.type,parentSchema:schema49.properties.httpGet.properties.host,data:data2};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
if(data0.port !== undefined && func0.call(data0, "port")){
let data3 = data0.port;
if(!(((typeof data3 == "number") && (!(data3 % 1) && !isNaN(data3))) && (isFinite(data3)))){
const err7 = {instancePath:instancePath+"/httpGet/port",schemaPath:"#/$defs/port/type",keyword:"type",params:{type: "integer"},message:"must be integer",schema:schema36.type,parentSchema:schema36,data:data3};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 > 65535 || isNaN(data3)){
const err8 = {instancePath:instancePath+"/httpGet/port",schemaPath:"#/$defs/port/maximum",keyword:"maximum",params:{comparison: "<=", limit: 65535},message:"must be <= 65535",schema:65535,parentSchema:schema36,data:data3};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
if(data3 < 1 || isNaN(data3)){
const err9 = {instancePath:instancePath+"/httpGet/port",schemaPath:"#/$defs/port/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},message:"must be >= 1",schema:1,parentSchema:schema36,data:data3};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
}
if(data0.path !== undefined && func0.call(data0, "path")){
let data4 = data0.path;
if(typeof data4 !== "string"){
const err10 = {instancePath:instancePath+"/httpGet/path",schemaPath:"#/properties/httpGet/properties/path/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema49.properties.httpGet.properties.path.type,parentSchema:schema49.properties.httpGet.properties.path,data:data4};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
if(data0.httpHeaders !== undefined && func0.call(data0, "httpHeaders")){
let data5 = data0.httpHeaders;
if(Array.isArray(data5)){
const len0 = data5.length;
for(let i0=0; i0<len0; i0++){
let data6 = data5[i0];
if(data6 && typeof data6 == "object" && !Array.isArray(data6)){
if((data6.name === undefined) || (!(func0.call(data6, "name")))){
const err11 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0,schemaPath:"#/properties/httpGet/properties/httpHeaders/items/required",keyword:"required",params:{missingProperty: "name"},message:"must have required property '"+"name"+"'",schema:schema49.properties.httpGet.properties.httpHeaders.items.required,parentSchema:schema49.properties.httpGet.properties.httpHeaders.items,data:data6};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
if((data6.value === undefined) || (!(func0.call(data6, "value")))){
const err12 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0,schemaPath:"#/properties/httpGet/properties/httpHeaders/items/required",keyword:"required",params:{missingProperty: "value"},message:"must have required property '"+"value"+"'",schema:schema49.properties.httpGet.properties.httpHeaders.items.required,parentSchema:schema49.properties.httpGet.properties.httpHeaders.items,data:data6};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
for(const key2 of Object.keys(data6)){
if(!((key2 === "name") || (key2 === "value"))){
const err13 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0,schemaPath:"#/properties/httpGet/properties/httpHeaders/items/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key2},message:"must NOT have additional properties",schema:false,parentSchema:schema49.properties.httpGet.properties.httpHeaders.items,data:data6};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data6.name !== undefined && func0.call(data6, "name")){
let data7 = data6.name;
if(typeof data7 === "string"){
if(!pattern16.test(data7)){
const err14 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0+"/name",schemaPath:"#/properties/httpGet/properties/httpHeaders/items/properties/name/pattern",keyword:"pattern",params:{pattern: "^[A-Za-z0-9_-]+$"},message:"must match pattern \""+"^[A-Za-z0-9_-]+$"+"\"",schema:"^[A-Za-z0-9_-]+$",parentSchema:schema49.properties.httpGet.properties.httpHeaders.items.properties.name,data:data7};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
else {
const err15 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0+"/name",schemaPath:"#/properties/httpGet/properties/httpHeaders/items/properties/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema49.properties.httpGet.properties.httpHeaders.items.properties.name.type,parentSchema:schema49.properties.httpGet.properties.httpHeaders.items.properties.name,data:data7};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data6.value !== undefined && func0.call(data6, "value")){
let data8 = data6.value;
if(typeof data8 === "string"){
if(data8.length < 1){
const err16 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0+"/value",schemaPath:"#/properties/httpGet/properties/httpHeaders/items/properties/value/minLength",keyword:"minLength",params:{limit: 1},message:"must NOT have fewer than 1 characters",schema:1,parentSchema:schema49.properties.httpGet.properties.httpHeaders.items.properties.value,data:data8};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
else {
const err17 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0+"/value",schemaPath:"#/properties/httpGet/properties/httpHeaders/items/properties/value/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema49.properties.httpGet.properties.httpHeaders.items.properties.value.type,parentSchema:schema49.properties.httpGet.properties.httpHeaders.items.properties.value,data:data8};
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
const err18 = {instancePath:instancePath+"/httpGet/httpHeaders/" + i0,schemaPath:"#/properties/httpGet/properties/httpHeaders/items/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema49.properties.httpGet.properties.httpHeaders.items.type,parentSchema:schema49.properties.httpGet.properties.httpHeaders.items,data:data6};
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
const err19 = {instancePath:instancePath+"/httpGet/httpHeaders",schemaPath:"#/properties/httpGet/properties/httpHeaders/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema49.properties.httpGet.properties.httpHeaders.type,parentSchema:schema49.properties.httpGet.properties.httpHeaders,data:data5};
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
const err20 = {instancePath:instancePath+"/httpGet",schemaPath:"#/properties/httpGet/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema49.properties.httpGet.type,parentSchema:schema49.properties.httpGet,data:data0};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
if(data.exec !== undefined && func0.call(data, "exec")){
let data9 = data.exec;
if(data9 && typeof data9 == "object" && !Array.isArray(data9)){
if((data9.command === undefined) || (!(func0.call(data9, "command")))){
const err21 = {instancePath:instancePath+"/exec",schemaPath:"#/properties/exec/required",keyword:"required",params:{missingProperty: "command"},message:"must have required property '"+"command"+"'",schema:schema49.properties.exec.required,parentSchema:schema49.properties.exec,data:data9};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
for(const key3 of Object.keys(data9)){
if(!(key3 === "command")){
const err22 = {instancePath:instancePath+"/exec",schemaPath:"#/properties/exec/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key3},message:"must NOT have additional properties",schema:false,parentSchema:schema49.properties.exec,data:data9};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
}
if(data9.command !== undefined && func0.call(data9, "command")){
let data10 = data9.command;
if(Array.isArray(data10)){
const len1 = data10.length;
for(let i1=0; i1<len1; i1++){
let data11 = data10[i1];
if(typeof data11 !== "string"){
const err23 = {instancePath:instancePath+"/exec/command/" + i1,schemaPath:"#/$defs/words/items/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema40.items.type,parentSchema:schema40.items,data:data11};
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
const err24 = {instancePath:instancePath+"/exec/command",schemaPath:"#/$defs/words/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema40.type,parentSchema:schema40,data:data10};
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
const err25 = {instancePath:instancePath+"/exec",schemaPath:"#/properties/exec/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema49.properties.exec.type,parentSchema:schema49.properties.exec,data:data9};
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
const err26 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema49.type,parentSchema:schema49,data};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
validate24.errors = vErrors;
return errors === 0;
}
validate24.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};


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
if((data.image === undefined) || (!(func0.call(data, "image")))){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "image"},message:"must have required property '"+"image"+"'",schema:schema39.required,parentSchema:schema39,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!(func0.call(schema39.properties, key0))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema39,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.image !== undefined && func0.call(data, "image")){
let data0 = data.image;
if(typeof data0 === "string"){
if(data0.length < 1){
const err2 = {instancePath:instancePath+"/image",schemaPath:"#/properties/image/minLength",keyword:"minLength",params:{limit: 1},message:"must NOT have fewer than 1 characters",schema:1,parentSchema:schema39.properties.image,data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
else {
const err3 = {instancePath:instancePath+"/image",schemaPath:"#/properties/image/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema39.properties.image.type,parentSchema:schema39.properties.image,data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.command !== undefined && func0.call(data, "command")){
let data1 = data.command;
if(Array.isArray(data1)){
const len0 = data1.length;
for(let i0=0; i0<len0; i0++){
let data2 = data1[i0];
if(typeof data2 !== "string"){
const err4 = {instancePath:instancePath+"/command/" + i0,schemaPath:"#/$defs/words/items/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema40.items.type,parentSchema:schema40.items,data:data2};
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
const err5 = {instancePath:instancePath+"/command",schemaPath:"#/$defs/words/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema40.type,parentSchema:schema40,data:data1};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data.args !== undefined && func0.call(data, "args")){
let data3 = data.args;
if(Array.isArray(data3)){
const len1 = data3.length;
for(let i1=0; i1<len1; i1++){
let data4 = data3[i1];
if(typeof data4 !== "string"){
const err6 = {instancePath:instancePath+"/args/" + i1,schemaPath:"#/$defs/words/items/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema40.items.type,parentSchema:schema40.items,data:data4};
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
const err7 = {instancePath:instancePath+"/args",schemaPath:"#/$defs/words/type",keyword:"type",params:{type: "array"},message:"must be array",schema:schema40.type,parentSchema:schema40,data:data3};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data.variables !== undefined && func0.call(data, "variables")){
let data5 = data.variables;
if(data5 && typeof data5 == "object" && !Array.isArray(data5)){
for(const key1 of Object.keys(data5)){
const _errs16 = errors;
if(typeof key1 === "string"){
if(!pattern8.test(key1)){
const err8 = {instancePath:instancePath+"/variables",schemaPath:"#/properties/variables/propertyNames/pattern",keyword:"pattern",params:{pattern: "^[^=]+$"},message:"must match pattern \""+"^[^=]+$"+"\"",schema:"^[^=]+$",parentSchema:schema39.properties.variables.propertyNames,data:key1,propertyName:key1};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
var valid7 = _errs16 === errors;
if(!valid7){
const err9 = {instancePath:instancePath+"/variables",schemaPath:"#/properties/variables/propertyNames",keyword:"propertyNames",params:{propertyName: key1},message:"property name must be valid",schema:schema39.properties.variables.propertyNames,parentSchema:schema39.properties.variables,data:data5};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
for(const key2 of Object.keys(data5)){
let data6 = data5[key2];
if(typeof data6 !== "string"){
const err10 = {instancePath:instancePath+"/variables/" + key2.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/variables/additionalProperties/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema39.properties.variables.additionalProperties.type,parentSchema:schema39.properties.variables.additionalProperties,data:data6};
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
const err11 = {instancePath:instancePath+"/variables",schemaPath:"#/properties/variables/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.variables.type,parentSchema:schema39.properties.variables,data:data5};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data.files !== undefined && func0.call(data, "files")){
let data7 = data.files;
if(!data7 || typeof data7 != "object"){
const err12 = {instancePath:instancePath+"/files",schemaPath:"#/properties/files/type",keyword:"type",params:{type: schema39.properties.files.type},message:"must be object,array",schema:schema39.properties.files.type,parentSchema:schema39.properties.files,data:data7};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
if(Array.isArray(data7)){
const len2 = data7.length;
for(let i2=0; i2<len2; i2++){
let data8 = data7[i2];
const _errs25 = errors;
let valid12 = false;
let passing0 = null;
const _errs26 = errors;
if(data8 && typeof data8 == "object" && !Array.isArray(data8)){
if((data8.content === undefined) || (!(func0.call(data8, "content")))){
const err13 = {instancePath:instancePath+"/files/" + i2,schemaPath:"#/$defs/file/oneOf/0/required",keyword:"required",params:{missingProperty: "content"},message:"must have required property '"+"content"+"'",schema:schema42.oneOf[0].required,parentSchema:schema42.oneOf[0],data:data8};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
var _valid0 = _errs26 === errors;
if(_valid0){
valid12 = true;
passing0 = 0;
}
const _errs27 = errors;
if(data8 && typeof data8 == "object" && !Array.isArray(data8)){
if((data8.binaryContent === undefined) || (!(func0.call(data8, "binaryContent")))){
const err14 = {instancePath:instancePath+"/files/" + i2,schemaPath:"#/$defs/file/oneOf/1/required",keyword:"required",params:{missingProperty: "binaryContent"},message:"must have required property '"+"binaryContent"+"'",schema:schema42.oneOf[1].required,parentSchema:schema42.oneOf[1],data:data8};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
var _valid0 = _errs27 === errors;
if(_valid0 && valid12){
valid12 = false;
passing0 = [passing0, 1];
}
else {
if(_valid0){
valid12 = true;
passing0 = 1;
}
const _errs28 = errors;
if(data8 && typeof data8 == "object" && !Array.isArray(data8)){
if((data8.source === undefined) || (!(func0.call(data8, "source")))){
const err15 = {instancePath:instancePath+"/files/" + i2,schemaPath:"#/$defs/file/oneOf/2/required",keyword:"required",params:{missingProperty: "source"},message:"must have required property '"+"source"+"'",schema:schema42.oneOf[2].required,parentSchema:schema42.oneOf[2],data:data8};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
var _valid0 = _errs28 === errors;
if(_valid0 && valid12){
valid12 = false;
passing0 = [passing0, 2];
}
else {
if(_valid0){
valid12 = true;
passing0 = 2;
}
}
}
if(!valid12){
const err16 = {instancePath:instancePath+"/files/" + i2,schemaPath:"#/$defs/file/oneOf",keyword:"oneOf",params:{passingSchemas: passing0},message:"must match exactly one schema in oneOf",schema:schema42.oneOf,parentSchema:schema42,data:data8};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
else {
errors = _errs25;
if(vErrors !== null){
if(_errs25){
vErrors.length = _errs25;
}
else {
vErrors = null;
}
}
}
if(data8 && typeof data8 == "object" && !Array.isArray(data8)){
for(const key3 of Object.keys(data8)){
if(!((((((key3 === "target") || (key3 === "content")) || (key3 === "binaryContent")) || (key3 === "source")) || (key3 === "mode")) || (key3 === "noExpand"))){
const err17 = {instancePath:instancePath+"/files/" + i2,schemaPath:"#/$defs/file/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key3},message:"must NOT have additional properties",schema:false,parentSchema:schema42,data:data8};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data8.target !== undefined && func0.call(data8, "target")){
let data9 = data8.target;
if(typeof data9 === "string"){
if(data9.length < 1){
const err18 = {instancePath:instancePath+"/files/" + i2+"/target",schemaPath:"#/$defs/file/properties/target/minLength",keyword:"minLength",params:{limit: 1},message:"must NOT have fewer than 1 characters",schema:1,parentSchema:schema42.properties.target,data:data9};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
else {
const err19 = {instancePath:instancePath+"/files/" + i2+"/target",schemaPath:"#/$defs/file/properties/target/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.target.type,parentSchema:schema42.properties.target,data:data9};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
if(data8.content !== undefined && func0.call(data8, "content")){
let data10 = data8.content;
if(typeof data10 !== "string"){
const err20 = {instancePath:instancePath+"/files/" + i2+"/content",schemaPath:"#/$defs/file/properties/content/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.content.type,parentSchema:schema42.properties.content,data:data10};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
if(data8.binaryContent !== undefined && func0.call(data8, "binaryContent")){
let data11 = data8.binaryContent;
if(typeof data11 !== "string"){
const err21 = {instancePath:instancePath+"/files/" + i2+"/binaryContent",schemaPath:"#/$defs/file/properties/binaryContent/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.binaryContent.type,parentSchema:schema42.properties.binaryContent,data:data11};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
if(data8.source !== undefined && func0.call(data8, "source")){
let data12 = data8.source;
if(typeof data12 === "string"){
if(data12.length < 1){
const err22 = {instancePath:instancePath+"/files/" + i2+"/source",schemaPath:"#/$defs/file/properties/source/minLength",keyword:"minLength",params:{limit: 1},message:"must NOT have fewer than 1 characters",schema:1,parentSchema:schema42.properties.source,data:data12};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
}
else {
const err23 = {instancePath:instancePath+"/files/" + i2+"/source",schemaPath:"#/$defs/file/properties/source/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.source.type,parentSchema:schema42.properties.source,data:data12};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
}
if(data8.mode !== undefined && func0.call(data8, "mode")){
let data13 = data8.mode;
if(typeof data13 === "string"){
if(!pattern9.test(data13)){
const err24 = {instancePath:instancePath+"/files/" + i2+"/mode",schemaPath:"#/$defs/file/properties/mode/pattern",keyword:"pattern",params:{pattern: "^0?[0-7]{3}$"},message:"must match pattern \""+"^0?[0-7]{3}$"+"\"",schema:"^0?[0-7]{3}$",parentSchema:schema42.properties.mode,data:data13};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
else {
const err25 = {instancePath:instancePath+"/files/" + i2+"/mode",schemaPath:"#/$defs/file/properties/mode/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.mode.type,parentSchema:schema42.properties.mode,data:data13};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
if(data8.noExpand !== undefined && func0.call(data8, "noExpand")){
let data14 = data8.noExpand;
if(typeof data14 !== "boolean"){
const err26 = {instancePath:instancePath+"/files/" + i2+"/noExpand",schemaPath:"#/$defs/file/properties/noExpand/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema42.properties.noExpand.type,parentSchema:schema42.properties.noExpand,data:data14};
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
const err27 = {instancePath:instancePath+"/files/" + i2,schemaPath:"#/$defs/file/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema42.type,parentSchema:schema42,data:data8};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
}
}
if(data7 && typeof data7 == "object" && !Array.isArray(data7)){
for(const key4 of Object.keys(data7)){
let data15 = data7[key4];
const _errs47 = errors;
let valid17 = false;
let passing1 = null;
const _errs48 = errors;
if(data15 && typeof data15 == "object" && !Array.isArray(data15)){
if((data15.content === undefined) || (!(func0.call(data15, "content")))){
const err28 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/file/oneOf/0/required",keyword:"required",params:{missingProperty: "content"},message:"must have required property '"+"content"+"'",schema:schema42.oneOf[0].required,parentSchema:schema42.oneOf[0],data:data15};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
}
var _valid1 = _errs48 === errors;
if(_valid1){
valid17 = true;
passing1 = 0;
}
const _errs49 = errors;
if(data15 && typeof data15 == "object" && !Array.isArray(data15)){
if((data15.binaryContent === undefined) || (!(func0.call(data15, "binaryContent")))){
const err29 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/file/oneOf/1/required",keyword:"required",params:{missingProperty: "binaryContent"},message:"must have required property '"+"binaryContent"+"'",schema:schema42.oneOf[1].required,parentSchema:schema42.oneOf[1],data:data15};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
}
var _valid1 = _errs49 === errors;
if(_valid1 && valid17){
valid17 = false;
passing1 = [passing1, 1];
}
else {
if(_valid1){
valid17 = true;
passing1 = 1;
}
const _errs50 = errors;
if(data15 && typeof data15 == "object" && !Array.isArray(data15)){
if((data15.source === undefined) || (!(func0.call(data15, "source")))){
const err30 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/file/oneOf/2/required",keyword:"required",params:{missingProperty: "source"},message:"must have required property '"+"source"+"'",schema:schema42.oneOf[2].required,parentSchema:schema42.oneOf[2],data:data15};
if(vErrors === null){
vErrors = [err30];
}
else {
vErrors.push(err30);
}
errors++;
}
}
var _valid1 = _errs50 === errors;
if(_valid1 && valid17){
valid17 = false;
passing1 = [passing1, 2];
}
else {
if(_valid1){
valid17 = true;
passing1 = 2;
}
}
}
if(!valid17){
const err31 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/file/oneOf",keyword:"oneOf",params:{passingSchemas: passing1},message:"must match exactly one schema in oneOf",schema:schema42.oneOf,parentSchema:schema42,data:data15};
if(vErrors === null){
vErrors = [err31];
}
else {
vErrors.push(err31);
}
errors++;
}
else {
errors = _errs47;
if(vErrors !== null){
if(_errs47){
vErrors.length = _errs47;
}
else {
vErrors = null;
}
}
}
if(data15 && typeof data15 == "object" && !Array.isArray(data15)){
for(const key5 of Object.keys(data15)){
if(!((((((key5 === "target") || (key5 === "content")) || (key5 === "binaryContent")) || (key5 === "source")) || (key5 === "mode")) || (key5 === "noExpand"))){
const err32 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/file/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key5},message:"must NOT have additional properties",schema:false,parentSchema:schema42,data:data15};
if(vErrors === null){
vErrors = [err32];
}
else {
vErrors.push(err32);
}
errors++;
}
}
if(data15.target !== undefined && func0.call(data15, "target")){
let data16 = data15.target;
if(typeof data16 === "string"){
if(data16.length < 1){
const err33 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/target",schemaPath:"#/$defs/file/properties/target/minLength",keyword:"minLength",params:{limit: 1},message:"must NOT have fewer than 1 characters",schema:1,parentSchema:schema42.properties.target,data:data16};
if(vErrors === null){
vErrors = [err33];
}
else {
vErrors.push(err33);
}
errors++;
}
}
else {
const err34 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/target",schemaPath:"#/$defs/file/properties/target/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.target.type,parentSchema:schema42.properties.target,data:data16};
if(vErrors === null){
vErrors = [err34];
}
else {
vErrors.push(err34);
}
errors++;
}
}
if(data15.content !== undefined && func0.call(data15, "content")){
let data17 = data15.content;
if(typeof data17 !== "string"){
const err35 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/content",schemaPath:"#/$defs/file/properties/content/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.content.type,parentSchema:schema42.properties.content,data:data17};
if(vErrors === null){
vErrors = [err35];
}
else {
vErrors.push(err35);
}
errors++;
}
}
if(data15.binaryContent !== undefined && func0.call(data15, "binaryContent")){
let data18 = data15.binaryContent;
if(typeof data18 !== "string"){
const err36 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/binaryContent",schemaPath:"#/$defs/file/properties/binaryContent/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.binaryContent.type,parentSchema:schema42.properties.binaryContent,data:data18};
if(vErrors === null){
vErrors = [err36];
}
else {
vErrors.push(err36);
}
errors++;
}
}
if(data15.source !== undefined && func0.call(data15, "source")){
let data19 = data15.source;
if(typeof data19 === "string"){
if(data19.length < 1){
const err37 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/source",schemaPath:"#/$defs/file/properties/source/minLength",keyword:"minLength",params:{limit: 1},message:"must NOT have fewer than 1 characters",schema:1,parentSchema:schema42.properties.source,data:data19};
if(vErrors === null){
vErrors = [err37];
}
else {
vErrors.push(err37);
}
errors++;
}
}
else {
const err38 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/source",schemaPath:"#/$defs/file/properties/source/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.source.type,parentSchema:schema42.properties.source,data:data19};
if(vErrors === null){
vErrors = [err38];
}
else {
vErrors.push(err38);
}
errors++;
}
}
if(data15.mode !== undefined && func0.call(data15, "mode")){
let data20 = data15.mode;
if(typeof data20 === "string"){
if(!pattern9.test(data20)){
const err39 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/mode",schemaPath:"#/$defs/file/properties/mode/pattern",keyword:"pattern",params:{pattern: "^0?[0-7]{3}$"},message:"must match pattern \""+"^0?[0-7]{3}$"+"\"",schema:"^0?[0-7]{3}$",parentSchema:schema42.properties.mode,data:data20};
if(vErrors === null){
vErrors = [err39];
}
else {
vErrors.push(err39);
}
errors++;
}
}
else {
const err40 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/mode",schemaPath:"#/$defs/file/properties/mode/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema42.properties.mode.type,parentSchema:schema42.properties.mode,data:data20};
if(vErrors === null){
vErrors = [err40];
}
else {
vErrors.push(err40);
}
errors++;
}
}
if(data15.noExpand !== undefined && func0.call(data15, "noExpand")){
let data21 = data15.noExpand;
if(typeof data21 !== "boolean"){
const err41 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1")+"/noExpand",schemaPath:"#/$defs/file/properties/noExpand/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema42.properties.noExpand.type,parentSchema:schema42.properties.noExpand,data:data21};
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
else {
const err42 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/file/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema42.type,parentSchema:schema42,data:data15};
if(vErrors === null){
vErrors = [err42];
}
else {
vErrors.push(err42);
}
errors++;
}
const _errs65 = errors;
const _errs66 = errors;
if(errors === _errs66){
if(data15 && typeof data15 == "object" && !Array.isArray(data15)){
let missing0;
if(((data15.target === undefined) || (!(func0.call(data15, "target")))) && (missing0 = "target")){
const err43 = {};
if(vErrors === null){
vErrors = [err43];
}
else {
vErrors.push(err43);
}
errors++;
}
}
else {
const err44 = {};
if(vErrors === null){
vErrors = [err44];
}
else {
vErrors.push(err44);
}
errors++;
}
}
var valid19 = _errs66 === errors;
if(valid19){
const err45 = {instancePath:instancePath+"/files/" + key4.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/files/additionalProperties/allOf/1/not",keyword:"not",params:{},message:"must NOT be valid",schema:schema39.properties.files.additionalProperties.allOf[1].not,parentSchema:schema39.properties.files.additionalProperties.allOf[1],data:data15};
if(vErrors === null){
vErrors = [err45];
}
else {
vErrors.push(err45);
}
errors++;
}
else {
errors = _errs65;
if(vErrors !== null){
if(_errs65){
vErrors.length = _errs65;
}
else {
vErrors = null;
}
}
}
}
}
}
if(data.volumes !== undefined && func0.call(data, "volumes")){
let data22 = data.volumes;
if(!data22 || typeof data22 != "object"){
const err46 = {instancePath:instancePath+"/volumes",schemaPath:"#/properties/volumes/type",keyword:"type",params:{type: schema39.properties.volumes.type},message:"must be object,array",schema:schema39.properties.volumes.type,parentSchema:schema39.properties.volumes,data:data22};
if(vErrors === null){
vErrors = [err46];
}
else {
vErrors.push(err46);
}
errors++;
}
if(Array.isArray(data22)){
const len3 = data22.length;
for(let i3=0; i3<len3; i3++){
let data23 = data22[i3];
if(data23 && typeof data23 == "object" && !Array.isArray(data23)){
if((data23.source === undefined) || (!(func0.call(data23, "source")))){
const err47 = {instancePath:instancePath+"/volumes/" + i3,schemaPath:"#/$defs/volume/required",keyword:"required",params:{missingProperty: "source"},message:"must have required property '"+"source"+"'",schema:schema44.required,parentSchema:schema44,data:data23};
if(vErrors === null){
vErrors = [err47];
}
else {
vErrors.push(err47);
}
errors++;
}
for(const key6 of Object.keys(data23)){
if(!((((key6 === "target") || (key6 === "source")) || (key6 === "path")) || (key6 === "readOnly"))){
const err48 = {instancePath:instancePath+"/volumes/" + i3,schemaPath:"#/$defs/volume/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key6},message:"must NOT have additional properties",schema:false,parentSchema:schema44,data:data23};
if(vErrors === null){
vErrors = [err48];
}
else {
vErrors.push(err48);
}
errors++;
}
}
if(data23.target !== undefined && func0.call(data23, "target")){
let data24 = data23.target;
if(typeof data24 !== "string"){
const err49 = {instancePath:instancePath+"/volumes/" + i3+"/target",schemaPath:"#/$defs/volume/properties/target/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema44.properties.target.type,parentSchema:schema44.properties.target,data:data24};
if(vErrors === null){
vErrors = [err49];
}
else {
vErrors.push(err49);
}
errors++;
}
}
if(data23.source !== undefined && func0.call(data23, "source")){
let data25 = data23.source;
if(typeof data25 !== "string"){
const err50 = {instancePath:instancePath+"/volumes/" + i3+"/source",schemaPath:"#/$defs/volume/properties/source/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema44.properties.source.type,parentSchema:schema44.properties.source,data:data25};
if(vErrors === null){
vErrors = [err50];
}
else {
vErrors.push(err50);
}
errors++;
}
}
if(data23.path !== undefined && func0.call(data23, "path")){
let data26 = data23.path;
if(typeof data26 !== "string"){
const err51 = {instancePath:instancePath+"/volumes/" + i3+"/path",schemaPath:"#/$defs/volume/properties/path/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema44.properties.path.type,parentSchema:schema44.properties.path,data:data26};
if(vErrors === null){
vErrors = [err51];
}
else {
vErrors.push(err51);
}
errors++;
}
}
if(data23.readOnly !== undefined && func0.call(data23, "readOnly")){
let data27 = data23.readOnly;
if(typeof data27 !== "boolean"){
const err52 = {instancePath:instancePath+"/volumes/" + i3+"/readOnly",schemaPath:"#/$defs/volume/properties/readOnly/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema44.properties.readOnly.type,parentSchema:schema44.properties.readOnly,data:data27};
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
else {
const err53 = {instancePath:instancePath+"/volumes/" + i3,schemaPath:"#/$defs/volume/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema44.type,parentSchema:schema44,data:data23};
if(vErrors === null){
vErrors = [err53];
}
else {
vErrors.push(err53);
}
errors++;
}
}
}
if(data22 && typeof data22 == "object" && !Array.isArray(data22)){
for(const key7 of Object.keys(data22)){
let data28 = data22[key7];
if(data28 && typeof data28 == "object" && !Array.isArray(data28)){
if((data28.source === undefined) || (!(func0.call(data28, "source")))){
const err54 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/volume/required",keyword:"required",params:{missingProperty: "source"},message:"must have required property '"+"source"+"'",schema:schema44.required,parentSchema:schema44,data:data28};
if(vErrors === null){
vErrors = [err54];
}
else {
vErrors.push(err54);
}
errors++;
}
for(const key8 of Object.keys(data28)){
if(!((((key8 === "target") || (key8 === "source")) || (key8 === "path")) || (key8 === "readOnly"))){
const err55 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/volume/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key8},message:"must NOT have additional properties",schema:false,parentSchema:schema44,data:data28};
if(vErrors === null){
vErrors = [err55];
}
else {
vErrors.push(err55);
}
errors++;
}
}
if(data28.target !== undefined && func0.call(data28, "target")){
let data29 = data28.target;
if(typeof data29 !== "string"){
const err56 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1")+"/target",schemaPath:"#/$defs/volume/properties/target/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema44.properties.target.type,parentSchema:schema44.properties.target,data:data29};
if(vErrors === null){
vErrors = [err56];
}
else {
vErrors.push(err56);
}
errors++;
}
}
if(data28.source !== undefined && func0.call(data28, "source")){
let data30 = data28.source;
if(typeof data30 !== "string"){
const err57 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1")+"/source",schemaPath:"#/$defs/volume/properties/source/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema44.properties.source.type,parentSchema:schema44.properties.source,data:data30};
if(vErrors === null){
vErrors = [err57];
}
else {
vErrors.push(err57);
}
errors++;
}
}
if(data28.path !== undefined && func0.call(data28, "path")){
let data31 = data28.path;
if(typeof data31 !== "string"){
const err58 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1")+"/path",schemaPath:"#/$defs/volume/properties/path/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema44.properties.path.type,parentSchema:schema44.properties.path,data:data31};
if(vErrors === null){
vErrors = [err58];
}
else {
vErrors.push(err58);
}
errors++;
}
}
if(data28.readOnly !== undefined && func0.call(data28, "readOnly")){
let data32 = data28.readOnly;
if(typeof data32 !== "boolean"){
const err59 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1")+"/readOnly",schemaPath:"#/$defs/volume/properties/readOnly/type",keyword:"type",params:{type: "boolean"},message:"must be boolean",schema:schema44.properties.readOnly.type,parentSchema:schema44.properties.readOnly,data:data32};
if(vErrors === null){
vErrors = [err59];
}
else {
vErrors.push(err59);
}
errors++;
}
}
}
else {
const err60 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/volume/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema44.type,parentSchema:schema44,data:data28};
if(vErrors === null){
vErrors = [err60];
}
else {
vErrors.push(err60);
}
errors++;
}
const _errs97 = errors;
const _errs98 = errors;
if(errors === _errs98){
if(data28 && typeof data28 == "object" && !Array.isArray(data28)){
let missing1;
if(((data28.target === undefined) || (!(func0.call(data28, "target")))) && (missing1 = "target")){
const err61 = {};
if(vErrors === null){
vErrors = [err61];
}
else {
vErrors.push(err61);
}
errors++;
}
}
else {
const err62 = {};
if(vErrors === null){
vErrors = [err62];
}
else {
vErrors.push(err62);
}
errors++;
}
}
var valid28 = _errs98 === errors;
if(valid28){
const err63 = {instancePath:instancePath+"/volumes/" + key7.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/volumes/additionalProperties/allOf/1/not",keyword:"not",params:{},message:"must NOT be valid",schema:schema39.properties.volumes.additionalProperties.allOf[1].not,parentSchema:schema39.properties.volumes.additionalProperties.allOf[1],data:data28};
if(vErrors === null){
vErrors = [err63];
}
else {
vErrors.push(err63);
}
errors++;
}
else {
errors = _errs97;
if(vErrors !== null){
if(_errs97){
vErrors.length = _errs97;
}
else {
vErrors = null;
}
}
}
}
}
}
if(data.before !== undefined && func0.call(data, "before")){
let data33 = data.before;
if(data33 && typeof data33 == "object" && !Array.isArray(data33)){
for(const key9 of Object.keys(data33)){
const _errs102 = errors;
if(typeof key9 === "string"){
if(!pattern4.test(key9)){
const err64 = {instancePath:instancePath+"/before",schemaPath:"#/$defs/name/pattern",keyword:"pattern",params:{pattern: "^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"},message:"must match pattern \""+"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"+"\"",schema:"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$",parentSchema:schema32,data:key9,propertyName:key9};
if(vErrors === null){
vErrors = [err64];
}
else {
vErrors.push(err64);
}
errors++;
}
}
else {
const err65 = {instancePath:instancePath+"/before",schemaPath:"#/$defs/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema32.type,parentSchema:schema32,data:key9,propertyName:key9};
if(vErrors === null){
vErrors = [err65];
}
else {
vErrors.push(err65);
}
errors++;
}
var valid29 = _errs102 === errors;
if(!valid29){
const err66 = {instancePath:instancePath+"/before",schemaPath:"#/properties/before/propertyNames",keyword:"propertyNames",params:{propertyName: key9},message:"property name must be valid",schema:schema39.properties.before.propertyNames,parentSchema:schema39.properties.before,data:data33};
if(vErrors === null){
vErrors = [err66];
}
else {
vErrors.push(err66);
}
errors++;
}
}
for(const key10 of Object.keys(data33)){
let data34 = data33[key10];
if(data34 && typeof data34 == "object" && !Array.isArray(data34)){
if((data34.ready === undefined) || (!(func0.call(data34, "ready")))){
const err67 = {instancePath:instancePath+"/before/" + key10.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/before/additionalProperties/required",keyword:"required",params:{missingProperty: "ready"},message:"must have required property '"+"ready"+"'",schema:schema39.properties.before.additionalProperties.required,parentSchema:schema39.properties.before.additionalProperties,data:data34};
if(vErrors === null){
vErrors = [err67];
}
else {
vErrors.push(err67);
}
errors++;
}
for(const key11 of Object.keys(data34)){
if(!(key11 === "ready")){
const err68 = {instancePath:instancePath+"/before/" + key10.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/before/additionalProperties/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key11},message:"must NOT have additional properties",schema:false,parentSchema:schema39.properties.before.additionalProperties,data:data34};
if(vErrors === null){
vErrors = [err68];
}
else {
vErrors.push(err68);
}
errors++;
}
}
if(data34.ready !== undefined && func0.call(data34, "ready")){
let data35 = data34.ready;
if(!(((data35 === "started") || (data35 === "healthy")) || (data35 === "complete"))){
const err69 = {instancePath:instancePath+"/before/" + key10.replace(/~/g, "~0").replace(/\//g, "~1")+"/ready",schemaPath:"#/properties/before/additionalProperties/properties/ready/enum",keyword:"enum",params:{allowedValues: schema39.properties.before.additionalProperties.properties.ready.enum},message:"must be equal to one of the allowed values",schema:schema39.properties.before.additionalProperties.properties.ready.enum,parentSchema:schema39.properties.before.additionalProperties.properties.ready,data:data35};
if(vErrors === null){
vErrors = [err69];
}
else {
vErrors.push(err69);
}
errors++;
}
}
}
else {
const err70 = {instancePath:instancePath+"/before/" + key10.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/before/additionalProperties/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.before.additionalProperties.type,parentSchema:schema39.properties.before.additionalProperties,data:data34};
if(vErrors === null){
vErrors = [err70];
}
else {
vErrors.push(err70);
}
errors++;
}
}
}
else {
const err71 = {instancePath:instancePath+"/before",schemaPath:"#/properties/before/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.before.type,parentSchema:schema39.properties.before,data:data33};
if(vErrors === null){
vErrors = [err71];
}
else {
vErrors.push(err71);
}
errors++;
}
}
if(data.resources !== undefined && func0.call(data, "resources")){
let data36 = data.resources;
if(data36 && typeof data36 == "object" && !Array.isArray(data36)){
for(const key12 of Object.keys(data36)){
if(!((key12 === "requests") || (key12 === "limits"))){
const err72 = {instancePath:instancePath+"/resources",schemaPath:"#/properties/resources/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key12},message:"must NOT have additional properties",schema:false,parentSchema:schema39.properties.resources,data:data36};
if(vErrors === null){
vErrors = [err72];
}
else {
vErrors.push(err72);
}
errors++;
}
}
if(data36.requests !== undefined && func0.call(data36, "requests")){
let data37 = data36.requests;
if(data37 && typeof data37 == "object" && !Array.isArray(data37)){
for(const key13 of Object.keys(data37)){
if(!((key13 === "cpu") || (key13 === "memory"))){
const err73 = {instancePath:instancePath+"/resources/requests",schemaPath:"#/$defs/amounts/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key13},message:"must NOT have additional properties",schema:false,parentSchema:schema47,data:data37};
if(vErrors === null){
vErrors = [err73];
}
else {
vErrors.push(err73);
}
errors++;
}
}
if(data37.cpu !== undefined && func0.call(data37, "cpu")){
let data38 = data37.cpu;
if(typeof data38 === "string"){
if(!pattern12.test(data38)){
const err74 = {instancePath:instancePath+"/resources/requests/cpu",schemaPath:"#/$defs/amounts/properties/cpu/pattern",keyword:"pattern",params:{pattern: "^\\d+(?:m|\\.\\d+)?$"},message:"must match pattern \""+"^\\d+(?:m|\\.\\d+)?$"+"\"",schema:"^\\d+(?:m|\\.\\d+)?$",parentSchema:schema47.properties.cpu,data:data38};
if(vErrors === null){
vErrors = [err74];
}
else {
vErrors.push(err74);
}
errors++;
}
}
else {
const err75 = {instancePath:instancePath+"/resources/requests/cpu",schemaPath:"#/$defs/amounts/properties/cpu/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema47.properties.cpu.type,parentSchema:schema47.properties.cpu,data:data38};
if(vErrors === null){
vErrors = [err75];
}
else {
vErrors.push(err75);
}
errors++;
}
}
if(data37.memory !== undefined && func0.call(data37, "memory")){
let data39 = data37.memory;
if(typeof data39 === "string"){
if(!pattern13.test(data39)){
const err76 = {instancePath:instancePath+"/resources/requests/memory",schemaPath:"#/$defs/amounts/properties/memory/pattern",keyword:"pattern",params:{pattern: "^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$"},message:"must match pattern \""+"^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$"+"\"",schema:"^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$",parentSchema:schema47.properties.memory,data:data39};
if(vErrors === null){
vErrors = [err76];
}
else {
vErrors.push(err76);
}
errors++;
}
}
else {
const err77 = {instancePath:instancePath+"/resources/requests/memory",schemaPath:"#/$defs/amounts/properties/memory/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema47.properties.memory.type,parentSchema:schema47.properties.memory,data:data39};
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
const err78 = {instancePath:instancePath+"/resources/requests",schemaPath:"#/$defs/amounts/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema47.type,parentSchema:schema47,data:data37};
if(vErrors === null){
vErrors = [err78];
}
else {
vErrors.push(err78);
}
errors++;
}
}
if(data36.limits !== undefined && func0.call(data36, "limits")){
let data40 = data36.limits;
if(data40 && typeof data40 == "object" && !Array.isArray(data40)){
for(const key14 of Object.keys(data40)){
if(!((key14 === "cpu") || (key14 === "memory"))){
const err79 = {instancePath:instancePath+"/resources/limits",schemaPath:"#/$defs/amounts/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key14},message:"must NOT have additional properties",schema:false,parentSchema:schema47,data:data40};
if(vErrors === null){
vErrors = [err79];
}
else {
vErrors.push(err79);
}
errors++;
}
}
if(data40.cpu !== undefined && func0.call(data40, "cpu")){
let data41 = data40.cpu;
if(typeof data41 === "string"){
if(!pattern12.test(data41)){
const err80 = {instancePath:instancePath+"/resources/limits/cpu",schemaPath:"#/$defs/amounts/properties/cpu/pattern",keyword:"pattern",params:{pattern: "^\\d+(?:m|\\.\\d+)?$"},message:"must match pattern \""+"^\\d+(?:m|\\.\\d+)?$"+"\"",schema:"^\\d+(?:m|\\.\\d+)?$",parentSchema:schema47.properties.cpu,data:data41};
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
const err81 = {instancePath:instancePath+"/resources/limits/cpu",schemaPath:"#/$defs/amounts/properties/cpu/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema47.properties.cpu.type,parentSchema:schema47.properties.cpu,data:data41};
if(vErrors === null){
vErrors = [err81];
}
else {
vErrors.push(err81);
}
errors++;
}
}
if(data40.memory !== undefined && func0.call(data40, "memory")){
let data42 = data40.memory;
if(typeof data42 === "string"){
if(!pattern13.test(data42)){
const err82 = {instancePath:instancePath+"/resources/limits/memory",schemaPath:"#/$defs/amounts/properties/memory/pattern",keyword:"pattern",params:{pattern: "^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$"},message:"must match pattern \""+"^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$"+"\"",schema:"^(0\\.\\d+|[1-9]\\d*(\\.\\d+)?)([KMGTPE]i?)?$",parentSchema:schema47.properties.memory,data:data42};
if(vErrors === null){
vErrors = [err82];
}
else {
vErrors.push(err82);
}
errors++;
}
}
else {
const err83 = {instancePath:instancePath+"/resources/limits/memory",schemaPath:"#/$defs/amounts/properties/memory/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema47.properties.memory.type,parentSchema:schema47.properties.memory,data:data42};
if(vErrors === null){
vErrors = [err83];
}
else {
vErrors.push(err83);
}
errors++;
}
}
}
else {
const err84 = {instancePath:instancePath+"/resources/limits",schemaPath:"#/$defs/amounts/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema47.type,parentSchema:schema47,data:data40};
if(vErrors === null){
vErrors = [err84];
}
else {
vErrors.push(err84);
}
errors++;
}
}
}
else {
const err85 = {instancePath:instancePath+"/resources",schemaPath:"#/properties/resources/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.properties.resources.type,parentSchema:schema39.properties.resources,data:data36};
if(vErrors === null){
vErrors = [err85];
}
else {
vErrors.push(err85);
}
errors++;
}
}
if(data.livenessProbe !== undefined && func0.call(data, "livenessProbe")){
if(!(validate24(data.livenessProbe, {instancePath:instancePath+"/livenessProbe",parentData:data,parentDataProperty:"livenessProbe",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate24.errors : vErrors.concat(validate24.errors);
errors = vErrors.length;
}
}
if(data.readinessProbe !== undefined && func0.call(data, "readinessProbe")){
if(!(validate24(data.readinessProbe, {instancePath:instancePath+"/readinessProbe",parentData:data,parentDataProperty:"readinessProbe",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate24.errors : vErrors.concat(validate24.errors);
errors = vErrors.length;
}
}
}
else {
const err86 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema39.type,parentSchema:schema39,data};
if(vErrors === null){
vErrors = [err86];
}
else {
vErrors.push(err86);
}
errors++;
}
validate23.errors = vErrors;
return errors === 0;
}
validate23.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};

const schema53 = {"type":"object","required":["type"],"additionalProperties":false,"properties":{"type":{"description":"Picks the provisioner, with class and id.","$ref":"#/$defs/typeName"},"class":{"description":"A variant of the type. The default is \"default\".","$ref":"#/$defs/typeName"},"id":{"description":"Workloads that give the same type, class and id share one resource.","type":"string","minLength":2,"maxLength":63,"pattern":"^[a-z0-9]+(?:-+[a-z0-9]+)*(?:\\.[a-z0-9]+(?:-+[a-z0-9]+)*)*$","patternErrorMessage":"must be 2 to 63 lower-case letters, digits, \"-\" or \".\", with a letter or digit at each end and beside each dot"},"metadata":{"description":"Passed to the provisioner as it is.","type":"object","properties":{"annotations":{"$ref":"#/$defs/annotations"}}},"params":{"description":"Passed to the provisioner, with placeholders filled in.","type":"object"}}};
const schema54 = {"type":"string","pattern":"^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$","patternErrorMessage":"must be 2 to 63 letters, digits or \"-\", and start and end with a letter or digit"};
const pattern18 = new RegExp("^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$", "u");
const pattern20 = new RegExp("^[a-z0-9]+(?:-+[a-z0-9]+)*(?:\\.[a-z0-9]+(?:-+[a-z0-9]+)*)*$", "u");

function validate28(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate28.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
if((data.type === undefined) || (!(func0.call(data, "type")))){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "type"},message:"must have required property '"+"type"+"'",schema:schema53.required,parentSchema:schema53,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!(((((key0 === "type") || (key0 === "class")) || (key0 === "id")) || (key0 === "metadata")) || (key0 === "params"))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},message:"must NOT have additional properties",schema:false,parentSchema:schema53,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.type !== undefined && func0.call(data, "type")){
let data0 = data.type;
if(typeof data0 === "string"){
if(!pattern18.test(data0)){
const err2 = {instancePath:instancePath+"/type",schemaPath:"#/$defs/typeName/pattern",keyword:"pattern",params:{pattern: "^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$"},message:"must match pattern \""+"^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$"+"\"",schema:"^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$",parentSchema:schema54,data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
else {
const err3 = {instancePath:instancePath+"/type",schemaPath:"#/$defs/typeName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema54.type,parentSchema:schema54,data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.class !== undefined && func0.call(data, "class")){
let data1 = data.class;
if(typeof data1 === "string"){
if(!pattern18.test(data1)){
const err4 = {instancePath:instancePath+"/class",schemaPath:"#/$defs/typeName/pattern",keyword:"pattern",params:{pattern: "^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$"},message:"must match pattern \""+"^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$"+"\"",schema:"^[A-Za-z0-9][A-Za-z0-9-]{0,61}[A-Za-z0-9]$",parentSchema:schema54,data:data1};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
else {
const err5 = {instancePath:instancePath+"/class",schemaPath:"#/$defs/typeName/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema54.type,parentSchema:schema54,data:data1};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data.id !== undefined && func0.call(data, "id")){
let data2 = data.id;
if(typeof data2 === "string"){
if(data2.length > 63){
const err6 = {instancePath:instancePath+"/id",schemaPath:"#/properties/id/maxLength",keyword:"maxLength",params:{limit: 63},message:"must NOT have more than 63 characters",schema:63,parentSchema:schema53.properties.id,data:data2};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
if(data2.length < 2){
const err7 = {instancePath:instancePath+"/id",schemaPath:"#/properties/id/minLength",keyword:"minLength",params:{limit: 2},message:"must NOT have fewer than 2 characters",schema:2,parentSchema:schema53.properties.id,data:data2};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
if(!pattern20.test(data2)){
const err8 = {instancePath:instancePath+"/id",schemaPath:"#/properties/id/pattern",keyword:"pattern",params:{pattern: "^[a-z0-9]+(?:-+[a-z0-9]+)*(?:\\.[a-z0-9]+(?:-+[a-z0-9]+)*)*$"},message:"must match pattern \""+"^[a-z0-9]+(?:-+[a-z0-9]+)*(?:\\.[a-z0-9]+(?:-+[a-z0-9]+)*)*$"+"\"",schema:"^[a-z0-9]+(?:-+[a-z0-9]+)*(?:\\.[a-z0-9]+(?:-+[a-z0-9]+)*)*$",parentSchema:schema53.properties.id,data:data2};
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
const err9 = {instancePath:instancePath+"/id",schemaPath:"#/properties/id/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema53.properties.id.type,parentSchema:schema53.properties.id,data:data2};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
if(data.metadata !== undefined && func0.call(data, "metadata")){
let data3 = data.metadata;
if(data3 && typeof data3 == "object" && !Array.isArray(data3)){
if(data3.annotations !== undefined && func0.call(data3, "annotations")){
let data4 = data3.annotations;
if(data4 && typeof data4 == "object" && !Array.isArray(data4)){
for(const key1 of Object.keys(data4)){
const _errs15 = errors;
if(typeof key1 === "string"){
if(key1.length > 316){
const err10 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/propertyNames/maxLength",keyword:"maxLength",params:{limit: 316},message:"must NOT have more than 316 characters",schema:316,parentSchema:schema33.propertyNames,data:key1,propertyName:key1};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
if(!pattern5.test(key1)){
const err11 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/propertyNames/pattern",keyword:"pattern",params:{pattern: "^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$"},message:"must match pattern \""+"^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$"+"\"",schema:"^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$",parentSchema:schema33.propertyNames,data:key1,propertyName:key1};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
var valid5 = _errs15 === errors;
if(!valid5){
const err12 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/propertyNames",keyword:"propertyNames",params:{propertyName: key1},message:"property name must be valid",schema:schema33.propertyNames,parentSchema:schema33,data:data4};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
for(const key2 of Object.keys(data4)){
let data5 = data4[key2];
if(typeof data5 !== "string"){
const err13 = {instancePath:instancePath+"/metadata/annotations/" + key2.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/annotations/additionalProperties/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.additionalProperties.type,parentSchema:schema33.additionalProperties,data:data5};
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
else {
const err14 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.type,parentSchema:schema33,data:data4};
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
const err15 = {instancePath:instancePath+"/metadata",schemaPath:"#/properties/metadata/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema53.properties.metadata.type,parentSchema:schema53.properties.metadata,data:data3};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data.params !== undefined && func0.call(data, "params")){
let data6 = data.params;
if(!(data6 && typeof data6 == "object" && !Array.isArray(data6))){
const err16 = {instancePath:instancePath+"/params",schemaPath:"#/properties/params/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema53.properties.params.type,parentSchema:schema53.properties.params,data:data6};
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
const err17 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema53.type,parentSchema:schema53,data};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
validate28.errors = vErrors;
return errors === 0;
}
validate28.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};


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
if((data.containers === undefined) || (!(func0.call(data, "containers")))){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "containers"},message:"must have required property '"+"containers"+"'",schema:schema31.required,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key0 of Object.keys(data)){
if(!(((((key0 === "apiVersion") || (key0 === "metadata")) || (key0 === "service")) || (key0 === "containers")) || (key0 === "resources"))){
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
if(!(data0 === "score.dev/v1b1")){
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
if(data.metadata !== undefined && func0.call(data, "metadata")){
let data1 = data.metadata;
if(data1 && typeof data1 == "object" && !Array.isArray(data1)){
if((data1.name === undefined) || (!(func0.call(data1, "name")))){
const err5 = {instancePath:instancePath+"/metadata",schemaPath:"#/properties/metadata/required",keyword:"required",params:{missingProperty: "name"},message:"must have required property '"+"name"+"'",schema:schema31.properties.metadata.required,parentSchema:schema31.properties.metadata,data:data1};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
if(data1.name !== undefined && func0.call(data1, "name")){
let data2 = data1.name;
if(typeof data2 === "string"){
if(!pattern4.test(data2)){
const err6 = {instancePath:instancePath+"/metadata/name",schemaPath:"#/$defs/name/pattern",keyword:"pattern",params:{pattern: "^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"},message:"must match pattern \""+"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"+"\"",schema:"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$",parentSchema:schema32,data:data2};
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
const err7 = {instancePath:instancePath+"/metadata/name",schemaPath:"#/$defs/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema32.type,parentSchema:schema32,data:data2};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data1.annotations !== undefined && func0.call(data1, "annotations")){
let data3 = data1.annotations;
if(data3 && typeof data3 == "object" && !Array.isArray(data3)){
for(const key1 of Object.keys(data3)){
const _errs11 = errors;
if(typeof key1 === "string"){
if(key1.length > 316){
const err8 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/propertyNames/maxLength",keyword:"maxLength",params:{limit: 316},message:"must NOT have more than 316 characters",schema:316,parentSchema:schema33.propertyNames,data:key1,propertyName:key1};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
if(!pattern5.test(key1)){
const err9 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/propertyNames/pattern",keyword:"pattern",params:{pattern: "^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$"},message:"must match pattern \""+"^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$"+"\"",schema:"^(([a-z0-9][a-z0-9-]{0,61}[a-z0-9])(\\.[a-z0-9][a-z0-9-]{0,61}[a-z0-9])*/)?[A-Za-z0-9][A-Za-z0-9._-]{0,61}[A-Za-z0-9]$",parentSchema:schema33.propertyNames,data:key1,propertyName:key1};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
var valid4 = _errs11 === errors;
if(!valid4){
const err10 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/propertyNames",keyword:"propertyNames",params:{propertyName: key1},message:"property name must be valid",schema:schema33.propertyNames,parentSchema:schema33,data:data3};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
for(const key2 of Object.keys(data3)){
let data4 = data3[key2];
if(typeof data4 !== "string"){
const err11 = {instancePath:instancePath+"/metadata/annotations/" + key2.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/$defs/annotations/additionalProperties/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema33.additionalProperties.type,parentSchema:schema33.additionalProperties,data:data4};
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
else {
const err12 = {instancePath:instancePath+"/metadata/annotations",schemaPath:"#/$defs/annotations/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema33.type,parentSchema:schema33,data:data3};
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
const err13 = {instancePath:instancePath+"/metadata",schemaPath:"#/properties/metadata/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.metadata.type,parentSchema:schema31.properties.metadata,data:data1};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data.service !== undefined && func0.call(data, "service")){
let data5 = data.service;
if(data5 && typeof data5 == "object" && !Array.isArray(data5)){
for(const key3 of Object.keys(data5)){
if(!(key3 === "ports")){
const err14 = {instancePath:instancePath+"/service",schemaPath:"#/properties/service/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key3},message:"must NOT have additional properties",schema:false,parentSchema:schema31.properties.service,data:data5};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
if(data5.ports !== undefined && func0.call(data5, "ports")){
let data6 = data5.ports;
if(data6 && typeof data6 == "object" && !Array.isArray(data6)){
for(const key4 of Object.keys(data6)){
const _errs20 = errors;
if(typeof key4 === "string"){
if(!pattern4.test(key4)){
const err15 = {instancePath:instancePath+"/service/ports",schemaPath:"#/$defs/name/pattern",keyword:"pattern",params:{pattern: "^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"},message:"must match pattern \""+"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"+"\"",schema:"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$",parentSchema:schema32,data:key4,propertyName:key4};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
else {
const err16 = {instancePath:instancePath+"/service/ports",schemaPath:"#/$defs/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema32.type,parentSchema:schema32,data:key4,propertyName:key4};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
var valid7 = _errs20 === errors;
if(!valid7){
const err17 = {instancePath:instancePath+"/service/ports",schemaPath:"#/properties/service/properties/ports/propertyNames",keyword:"propertyNames",params:{propertyName: key4},message:"property name must be valid",schema:schema31.properties.service.properties.ports.propertyNames,parentSchema:schema31.properties.service.properties.ports,data:data6};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
for(const key5 of Object.keys(data6)){
if(!(validate21(data6[key5], {instancePath:instancePath+"/service/ports/" + key5.replace(/~/g, "~0").replace(/\//g, "~1"),parentData:data6,parentDataProperty:key5,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate21.errors : vErrors.concat(validate21.errors);
errors = vErrors.length;
}
}
}
else {
const err18 = {instancePath:instancePath+"/service/ports",schemaPath:"#/properties/service/properties/ports/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.service.properties.ports.type,parentSchema:schema31.properties.service.properties.ports,data:data6};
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
const err19 = {instancePath:instancePath+"/service",schemaPath:"#/properties/service/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.service.type,parentSchema:schema31.properties.service,data:data5};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
if(data.containers !== undefined && func0.call(data, "containers")){
let data8 = data.containers;
if(data8 && typeof data8 == "object" && !Array.isArray(data8)){
if(Object.keys(data8).length < 1){
const err20 = {instancePath:instancePath+"/containers",schemaPath:"#/properties/containers/minProperties",keyword:"minProperties",params:{limit: 1},message:"must NOT have fewer than 1 properties",schema:1,parentSchema:schema31.properties.containers,data:data8};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
for(const key6 of Object.keys(data8)){
const _errs27 = errors;
if(typeof key6 === "string"){
if(!pattern4.test(key6)){
const err21 = {instancePath:instancePath+"/containers",schemaPath:"#/$defs/name/pattern",keyword:"pattern",params:{pattern: "^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"},message:"must match pattern \""+"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"+"\"",schema:"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$",parentSchema:schema32,data:key6,propertyName:key6};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
else {
const err22 = {instancePath:instancePath+"/containers",schemaPath:"#/$defs/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema32.type,parentSchema:schema32,data:key6,propertyName:key6};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
var valid10 = _errs27 === errors;
if(!valid10){
const err23 = {instancePath:instancePath+"/containers",schemaPath:"#/properties/containers/propertyNames",keyword:"propertyNames",params:{propertyName: key6},message:"property name must be valid",schema:schema31.properties.containers.propertyNames,parentSchema:schema31.properties.containers,data:data8};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
}
for(const key7 of Object.keys(data8)){
if(!(validate23(data8[key7], {instancePath:instancePath+"/containers/" + key7.replace(/~/g, "~0").replace(/\//g, "~1"),parentData:data8,parentDataProperty:key7,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate23.errors : vErrors.concat(validate23.errors);
errors = vErrors.length;
}
}
}
else {
const err24 = {instancePath:instancePath+"/containers",schemaPath:"#/properties/containers/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.containers.type,parentSchema:schema31.properties.containers,data:data8};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
if(data.resources !== undefined && func0.call(data, "resources")){
let data10 = data.resources;
if(data10 && typeof data10 == "object" && !Array.isArray(data10)){
for(const key8 of Object.keys(data10)){
const _errs34 = errors;
if(typeof key8 === "string"){
if(!pattern4.test(key8)){
const err25 = {instancePath:instancePath+"/resources",schemaPath:"#/$defs/name/pattern",keyword:"pattern",params:{pattern: "^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"},message:"must match pattern \""+"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$"+"\"",schema:"^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$",parentSchema:schema32,data:key8,propertyName:key8};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
else {
const err26 = {instancePath:instancePath+"/resources",schemaPath:"#/$defs/name/type",keyword:"type",params:{type: "string"},message:"must be string",schema:schema32.type,parentSchema:schema32,data:key8,propertyName:key8};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
var valid13 = _errs34 === errors;
if(!valid13){
const err27 = {instancePath:instancePath+"/resources",schemaPath:"#/properties/resources/propertyNames",keyword:"propertyNames",params:{propertyName: key8},message:"property name must be valid",schema:schema31.properties.resources.propertyNames,parentSchema:schema31.properties.resources,data:data10};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
}
for(const key9 of Object.keys(data10)){
if(!(validate28(data10[key9], {instancePath:instancePath+"/resources/" + key9.replace(/~/g, "~0").replace(/\//g, "~1"),parentData:data10,parentDataProperty:key9,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate28.errors : vErrors.concat(validate28.errors);
errors = vErrors.length;
}
}
}
else {
const err28 = {instancePath:instancePath+"/resources",schemaPath:"#/properties/resources/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.properties.resources.type,parentSchema:schema31.properties.resources,data:data10};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
}
}
else {
const err29 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},message:"must be object",schema:schema31.type,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
validate20.errors = vErrors;
return errors === 0;
}
validate20.evaluated = {"props":true,"dynamicProps":false,"dynamicItems":false};
export default validate20 as Validator;
