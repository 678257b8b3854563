# Ascend/mind-cluster v26.1.0: component/ascend-docker-runtime/runtime/process/process.go,
# component/ascend-device-plugin/pkg/common/constants.go and docs/zh/scheduling/04_usage
deviceVariables: [{name: ASCEND_VISIBLE_DEVICES, harmless: [void], schedulerAnnotations: [huawei.com/*]}]
devicePaths: [/dev/davinci*, /dev/vdavinci*, /dev/devmm_svm, /dev/hisi_hdc]
measures: [huawei.com/npu-core]
